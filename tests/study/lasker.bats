#!/usr/bin/env bats
load study

HIT='.status, .period, .saltus, .start'

@test "lasker compares the standard rules" {
  ask lasker --table --heaps 600
  gives '.rows[] | "\(.rule):\(.agree)"' \
    'all:601 1:601 2:601 odd:601 unequal:601 equal:301 3:451 even:152 min-heap 5:47'
  gives '.rows[].first_difference' 'null null null null null 3 3 3 3'
}

@test "lasker gives the values under one rule" {
  for rule in equal None; do
    ask lasker --splits "$rule" --heaps 600
    gives '.equals_nim, .keeps_formula' 'true false'
  done
  ask lasker --splits 3,1,3 --heaps 100
  gives ".agree, .keeps_formula, .first_difference, .equals_nim, $HIT, .proved" \
    '101 true null false arithmetic 4 4 1 null'
  ask lasker --splits 3 --heaps 600
  gives ".values[:10], $HIT" '0 1 2 3 4 5 6 8 7 9 arithmetic 8 8 1'
  ask lasker --min-heap 5 --heaps 600
  gives ".values[:10], $HIT" '0 1 2 3 4 6 5 8 10 7 unsettled null null null'
}

@test "lasker tries each threshold" {
  ask lasker --thresholds 6 --heaps 600
  gives '.rows[] | "\(.min_heap):\(.agree)"' '1:601 2:601 3:601 4:47 5:47 6:44'
}

@test "lasker sweeps the sets of sizes" {
  ask lasker --sweep 6 --heaps 400
  gives '.sets, .keep, .lose, .criterion_failures' '63 48 15 0'
  gives '.losing_sets | (unique | length), (flatten | unique)' '15 3 4 5 6'
  # Heap 3 may not split, so no set keeps the formula.
  ask lasker --sweep 2 --min-heap 4 --heaps 10
  gives '.criterion_failures, (.criterion_failure_list[].sizes | tostring)' '3 [1] [2] [1,2]'
}

@test "lasker counts the splits that are needed" {
  ask lasker --needed --heaps 32
  gives '.offered, .needed' '256 8'
  ask lasker --needed --heaps 100
  gives '.offered, .needed' '2500 25'
  gives '.per_heap[] | select(.heap | IN(7, 11, 15, 35)) | "\(.working)/\(.offered)"' \
    '3/3 3/5 7/7 3/17'
  ask lasker --needed --heaps 1999
  gives 'def ones: if . == 0 then 0 else . % 2 + (. / 2 | floor | ones) end;
    .per_heap | length, all([.needed, .working] ==
      if .heap % 4 == 3 then [1, pow(2; (.heap | ones) - 1) - 1] else [0, 0] end)' '1999 true'
}

@test "lasker lists the options of a heap" {
  ask lasker --heap 7
  gives '.takes[].value, .grundy' '6 5 3 4 2 1 0 8'
  gives '.splits[] | .parts, .value' '1 6 7 2 5 7 3 4 7'
  ask lasker --heap 7 --cap 2 --splits even
  gives '.takes[].leaves, .splits == []' '6 5 true'
  ask lasker --heap 0
  gives '.takes, .splits, .grundy' 0
}

@test "lasker proves the period of each capped game" {
  for cap in {1..16}; do octab-study lasker --cap "$cap" --heaps 100 --json; done |
    jq -s >answer.json
  expected=$(for cap in {1..15..2}; do
    echo $((cap + 1)) 0 $((cap + 1)) $((cap + 2)) true $((cap + 3)) 0 1 $((cap + 2)) true
  done | xargs)
  gives '.[] | .period, .saltus, .start, .first_difference, .proved' "$expected"
  gives '.[3].values[1:13]' '1 2 4 3 0 5 1 2 4 3 0 5'
}

@test "lasker does not call a period proved before the splits have begun" {
  ask lasker --cap 2 --min-heap 150 --heaps 100
  gives "$HIT, .proved" 'periodic 3 0 1 false'
  says 'needs the period to hold to heap 152' lasker --cap 2 --min-heap 150 --heaps 100
}

@test "lasker says who wins a sum, and how" {
  ask lasker --sum 2,2,3
  gives '.heaps, .values, .value, .winner' '2 2 3 2 2 4 4 first'
  gives '.move | .heap, .take, .leaves == []' '3 3 true'
  ask lasker --sum 1,2,3
  gives '.winner, (.move | .heap, .take, .leaves)' 'first 3 0 1 2'
  # Heaps 1 and 2 are worth 1 and 2, and heap 1 has no option worth 2.
  ask lasker --sum 1,2
  gives '.move | .heap, .take, .leaves' '2 1 1'
  ask lasker --sum 1,2,3 --splits none
  gives '.winner, .move' 'second null'
  ask lasker --sum 1,5 --cap 4
  gives '.values, .winner' '1 0 first'
}

@test "lasker's own rule serves heaps up to 2^63" {
  # jq would round these.  The heaps are worth 2^63 - 1 and 2^63, and only a split wins.
  local top=9223372036854775808 below=9223372036854775807
  says "\"heaps\": [$top, $below], \"values\": [$below, $top], \"value\": 18446744073709551615" \
    lasker --sum "2^63,$below" --json
  says '"take": 0, "leaves": [1, 9223372036854775806]' lasker --sum "2^63,$below" --json
  says "in the heap of $top take $top and leave the heaps none" lasker --sum 2^63
}

@test "lasker prints readable text" {
  says 'The player to move loses' lasker --sum 7,7
  says '3 3 4 no' lasker --splits 3 --heaps 10
  says 'min-heap 5 47 3' lasker --table --heaps 600
  says '3 4 3' lasker --sweep 4 --heaps 40
}

@test "lasker refuses bad questions, with the cause" {
  refused '--heaps is required' lasker
  refused 'from 0 to 1,000,000' lasker --heaps 1e7
  refused 'must be all, none' lasker --splits prime --heaps 10
  refused 'from 1 to' lasker --splits 0,1 --heaps 10
  refused 'from 1 to' lasker --cap 0 --heaps 10
  refused 'from 1 to 20' lasker --sweep 21 --heaps 10
  refused 'to 9,223,372,036,854,775,808' lasker --sum 9223372036854775809
  refused 'from 0 to 1,000,000' lasker --sum 1000001 --splits 3
  refused '--heaps does not go with --sum' lasker --sum 3 --heaps 10
  refused '--splits does not go with --table' lasker --table --splits 1 --heaps 10
  refused '--needed does not go with --sweep' lasker --sweep 3 --needed --heaps 10
}

# The checks of octab run: gates, verification, and what follows when one fails.
load run

# Grossman's figures for 0.6, which hold from its last rare heap on.
RIGHT=(mask:0x1ee class:value rare_count:1584 last_rare:20627 zero_count:14 last_zero:408)

@test "the catalogue's rows at 512 heaps all hold" {
  sed -n 's/.*game: \("[^"]*"\), heaps: 512,.*/- game: \1/p' "$ROOT/config/published.yaml" |
    sort -u | cat <(echo jobs:) - >easy.yaml
  octab run easy.yaml --heaps 512 --verify none 2>log
  ((50 < $(grep -c 'gate at 512 heaps passed' log)))
}

@test "each wrong invariant stops the run at the limit, with both figures" {
  local maximum figure key right wrong word
  maximum=$(octab values 0.6 --heaps 21000 |
    awk '$2 > most { most = $2; at = $1 } END { print "max_value:" most, "max_index:" at }')
  read -ra figures <<<"${RIGHT[*]} $maximum"
  for figure in "${figures[@]}"; do
    key=${figure%:*} right=${figure#*:}
    case $key in
      mask) wrong=0x1ed ;;
      class) wrong=position ;;
      *) wrong=$((right + 1)) ;;
    esac
    printf '%s\n' "${figures[@]/#$figure/$key:$wrong}" |
      sed 's/:/: /; s/^/  /; 1i - game: 0.6\n  source: test\n  heaps: 21000' >catalogue.yaml
    run -1 octab run --game 0.6 --heaps 30000 --published catalogue.yaml
    # A wrong mask or class shows in the number of heaps that it makes rare.
    if [[ $key == mask || $key == class ]]; then
      contains "${lines[-1]}" rare_count
    else
      for word in "$key" "$wrong" "$right"; do contains "${lines[-1]}" "$word"; done
    fi
    equal "$(stored 0.6)" 21000
    [[ ! -e results/0.6/summary.json ]]
  done
  sed -i "s/$key: $wrong/$key: $right/" catalogue.yaml
  octab run --game 0.6 --heaps 30000 --published catalogue.yaml --verify none
}

@test "a published count of 0 is compared too" {
  refuses 1 zero_count octab run --game 0.6 --heaps 600 --published '{heaps: 500, zero_count: 0}'
}

@test "a wrong published period fails the run" {
  refuses 1 period octab run --game 0.77 --heaps 2000 --published '{period: 24, preperiod: 71}'
}

@test "limits that a table passed ungated are gated first" {
  unchecked --game 0.6 --heaps 1000
  refuses 1 "gate at 500 heaps" \
    octab run --game 0.6 --heaps 2000 --published '{heaps: 500, last_zero: 407}'
  equal "$(stored 0.6)" 1000
  [[ -z $(ls results/0.6) ]]
}

@test "a failed gate is not lifted by leaving its row out, but is by --rewind" {
  run -1 octab run --game 0.6 --heaps 600 --published '{heaps: 500, last_zero: 407}'
  refuses 1 "repeating the gate at 500 heaps" unchecked --game 0.6 --heaps 600
  refuses 1 "repeating the gate at 500 heaps" unchecked --game 0.6 --heaps 100
  refuses 1 "nothing to rewind" unchecked --game 0.6 --heaps 600 --rewind 500
  unchecked --game 0.6 --heaps 600 --rewind 499
  equal "$(checks 0.6)" "gate 500 failed, gate 500 failed, gate 500 failed, gate 500 failed"
}

@test "a wrong heap fails verification until it is rewound" {
  octab run --game 0.6 --heaps 4000 --checkpoints other --results fresh
  import_with_fault 0.6 3000 1500
  unchecked --game 0.6 --heaps 3000
  refuses 1 "--rewind 1500" octab run --game 0.6 --heaps 3000 --verify full
  [[ -z $(ls results/0.6) ]]
  run -1 unchecked --game 0.6 --heaps 4000
  equal "$(stored 0.6)" 3000
  # Not far enough: the heap at fault is still there.
  refuses 1 "--rewind 1500" unchecked --game 0.6 --heaps 4000 --rewind 1501
  equal "$(stored 0.6)" 1501
  octab run --game 0.6 --heaps 4000 --rewind 1500
  same_results 0.6 fresh
}

@test "resuming recomputes the last heaps" {
  import_with_fault 0.6 3000 2998
  refuses 1 "heap 2,998 is stored as" unchecked --game 0.6 --heaps 4000
  refuses 1 repeating unchecked --game 0.6 --heaps 4000
  equal "$(stored 0.6)" 3000
  unchecked --game 0.6 --heaps 4000 --rewind 2998
}

@test "a rewind past a gate has it passed again" {
  octab run --game 0.04 --heaps 600 --verify none
  octab run --game 0.04 --heaps 600 --verify none --rewind 100 2>log
  contains "$(<log)" "gate at 512 heaps passed"
  equal "$(checks 0.04)" "gate 512 passed"
}

@test "an import is unverified until level full has covered all of it" {
  octab values 0.6 --heaps 2000 >values.txt
  octab import 0.6 values.txt --format bfile
  octab run --game 0.6 --heaps 1000 --verify full
  octab run --game 0.6 --heaps 3000 2>log
  contains "$(<log)" unverified
  equal "$(jq .unverified results/0.6/checks.json)" true
  octab run --game 0.6 --heaps 3000 --verify full
  equal "$(jq .unverified results/0.6/checks.json)" null
}

@test "a check is repeated only at a higher level" {
  for level in rare invariants rare full sample; do
    octab run --game 0.04 --heaps 600 --verify $level
  done
  equal "$(jq -c '[.checks[].level]' results/0.04/checks.json)" '["invariants","rare","full"]'
}

@test "a missing verifier is exit 3" {
  stand_in ''
  rm bin/octab-verify
  refuses 3 "octab-verify, is missing" bin/octab run --game 0.04 --heaps 600
  refuses 3 "octab-verify, is missing" bin/octab run --game 0.04 --heaps 600 --verify none
  bin/octab run --game 0.04 --heaps 500 --verify none
}

# shellcheck disable=SC2016 # the scripts are the stand-in's to expand
@test "a verifier that is killed, silent or at odds with itself is exit 3, never a pass" {
  local script
  for script in 'kill -KILL $$' 'exit 0' 'exit 1' '"$REAL" "$@"; exit 75' \
    '"$REAL" "$@" | sed s/passed/failed/' '"$REAL" "$@" | jq ".digest = \"00\""'; do
    stand_in "$script"
    refuses 3 "the gate at 512 heaps could not be made" bin/octab run --game 0.04 --heaps 600
    equal "$(stored 0.04)" 512
    [[ ! -e results/0.04 ]]
  done
  octab run --game 0.04 --heaps 600
  equal "$(checks 0.04)" "gate 512 passed, verify 600 passed"
}

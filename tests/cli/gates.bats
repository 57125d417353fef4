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

@test "a preperiod that is not the least is a bound, and the report gives both" {
  bound() { echo "- {game: 0.77, period: 12, preperiod: $1, least: false, source: X}" >rows.yaml; }
  bound 70
  refuses 1 preperiod octab run --game 0.77 --heaps 2000 --published rows.yaml
  bound 80
  octab run --game 0.77 --heaps 2000 --published rows.yaml
  equal "$(jq .preperiod results/0.77/summary.json)" 71
  octab report results --output report
  grep -q 'from heap 71 on.*whose preperiod, 80, holds but is not the least' report/report.md
  refuses 2 'least goes with period' octab run --game 0.6 --heaps 9 \
    --published '{heaps: 5, max_value: 2, least: false}'
}

@test "limits that a table passed ungated are gated first" {
  unchecked --game 0.6 --heaps 1000
  refuses 1 "gate at 500 heaps" \
    octab run --game 0.6 --heaps 2000 --published '{heaps: 500, last_zero: 407}'
  equal "$(stored 0.6)" 1000
  [[ -z $(ls results/0.6) && -e results/aside/0.6-1/summary.json ]]
}

@test "a failed gate is lifted neither by leaving its row out nor by --rewind" {
  run -1 octab run --game 0.6 --heaps 600 --published '{heaps: 500, last_zero: 407}'
  refuses 1 "repeating the gate at 500 heaps" unchecked --game 0.6 --heaps 600
  refuses 1 "repeating the gate at 500 heaps" unchecked --game 0.6 --heaps 100
  refuses 1 "nothing to rewind" unchecked --game 0.6 --heaps 600 --rewind 500
  refuses 1 "repeating the gate at 500 heaps" unchecked --game 0.6 --heaps 600 --rewind 499
  refuses 1 "repeating the gate at 500 heaps" unchecked --game 0.6 --heaps 600 --recheck
  unchecked --game 0.6 --heaps 400 --rewind 0
  refuses 1 "repeating the gate at 500 heaps" unchecked --game 0.6 --heaps 600
  unchecked --game 0.6 --heaps 600 --published '{heaps: 500, last_zero: 408}'
  equal "$(checks 0.6 | sed 's/gate 500 failed, //g')" "gate 500 passed"
}

@test "a rewind that leaves a wrong heap leaves the failure, and the advice names that heap" {
  unchecked --game 0.6 --heaps 4096 --checkpoints other --results fresh
  local row
  row="{heaps: 4096, digest: $(jq .digest fresh/0.6/summary.json)}"
  import_with_fault 0.6 4096 2000
  refuses 1 "--rewind 2000" octab run --game 0.6 --heaps 4096 --published "$row"
  refuses 1 "--rewind 2000" unchecked --game 0.6 --heaps 4096 --rewind 4095
  contains "$(octab status checkpoints/0.6)" FAILED
  [[ ! -e results/0.6/summary.json ]]
  unchecked --game 0.6 --heaps 4096 --rewind 2000
  same_results 0.6 fresh
}

@test "an import that is wrong from some heap on needs one rewind" {
  octab values 0.6 --heaps 20000 | awk '$1 >= 19000 { $2 += 1 } 1' | octab import 0.6 - --format bfile
  refuses 1 "--rewind 19000 " unchecked --game 0.6 --heaps 21000
  unchecked --game 0.6 --heaps 21000 --rewind 19000
  equal "$(summary 0.6 .last_rare)" 20627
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

# shellcheck disable=SC2016 # the scripts are the stand-in's to expand
@test "a verifier in trouble condemns nothing, and one that is warned alone stops the run" {
  stand_in 'echo "{\"result\": \"error\", \"message\": \"out of memory\"}"; exit 3'
  refuses 3 "no verdict: out of memory" bin/octab run --game 0.04 --heaps 600
  stand_in 'echo "{\"result\": \"stopped\"}"; exit 75'
  refuses 75 "stopped by a signal to the verifier" bin/octab run --game 0.04 --heaps 600
  equal "$(octab status checkpoints/0.04 --json | jq '.[0].failed')" null
}

@test "a failure stands whichever single file of the table is changed or lost" {
  local file harm
  run -1 octab run --game 0.6 --heaps 5000 --published '{heaps: 4096, max_value: 9}'
  mv checkpoints failed
  for file in $(cd failed && find . -type f -size +0 ! -path '*/receipts/*'); do
    for harm in rm 'sed -i 1s/^./X/'; do
      rm -rf checkpoints
      cp -r failed checkpoints
      $harm "checkpoints/$file"
      refuses 1 max_value unchecked --game 0.6 --heaps 5000
    done
  done
  rm -f checkpoints/0.6/tail-*
  refuses 1 "failed, and the table has since lost some" unchecked --game 0.6 --heaps 100
  unchecked --game 0.6 --heaps 100 --rewind 0
}

@test "all wrong figures are named, and only the right ones lift the failure" {
  local job=(octab run --game 0.6 --heaps 600 --verify none --published) figure
  run -1 "${job[@]}" '{heaps: 500, zero_count: 3, last_zero: 4, max_index: 0}'
  for figure in zero_count last_zero max_index; do contains "${lines[-1]}" $figure; done
  refuses 2 "needs a figure" "${job[@]}" '{heaps: 500}'
  refuses 1 max_index "${job[@]}" '{heaps: 500, zero_count: 14, last_zero: 408}'
}

# Kayles begins 0 1 2 3 1 4 3 2 1 4, and 0, 3 and 5 are its rare values under the mask 7.
@test "a histogram, a list of rare heaps and a digest are gates, in the row or in a file" {
  local job=(octab run --game 0.77 --heaps 10 --verify none --published) right wrong digest
  unchecked --game 0.77 --heaps 10
  digest=$(summary 0.77 .digest)
  printf 'sep=;\r\nvalue;count\r\n4.0;2e0\r\n0;1 # zeros\r\n1;3\r\n"2";"2"\r\n3;2' | iconv -t UTF-16 >counts.csv
  printf 'heap,value\n0,0\n3,3\n6,3\n' >rare.csv
  while IFS='|' read -r right wrong; do
    rm -rf checkpoints
    refuses 1 "gate at 10 heaps failed" "${job[@]}" "{heaps: 10, mask: 7, $wrong}"
    refuses 1 "gate at 10 heaps failed" "${job[@]}" "{heaps: 10, mask: 7, max_value: 4}"
    "${job[@]}" "{heaps: 10, mask: 7, $right}"
  done <<END
histogram: [1, 3, 2, 2, 2]|histogram: [1, 2, 3, 2, 2]
histogram: counts.csv|histogram: [1, 3, 2, 2, 1, 1]
rare_heaps: rare.csv|rare_heaps: [0, 4, 6]
digest: $digest|digest: "$(printf %032d 0)"
END
}

@test "a catalogue's lists lie beside it, and any text may name its source" {
  mkdir shelf
  echo '0, 3, 6' >shelf/rare.txt
  echo '- {game: kayles, heaps: 10, rare_heaps: rare.txt, source: "a\x9bb \U0001F600 é\"\\"}' >shelf/rows.yaml
  octab run --game 0.77 --heaps 10 --published shelf/rows.yaml
  equal "$(jq -a '.checks[0].published[0].source' results/0.77/checks.json)" \
    '"a\u009bb \ud83d\ude00 \u00e9\"\\"'
}

@test "a cousin's figures gate a run, and leave its summary alone" {
  octab run --game 0.11337 --heaps 600 2>log
  contains "$(<log)" "its cousin 0.007 has the same values, and is known to 17,179,869,184 heaps"
  equal "$(checks 0.11337) $(summary 0.11337 .extension)" "gate 509 passed, verify 600 passed null"
  echo '- {game: 0.4, period: 34, preperiod: 55, source: slip}' >rows.yaml
  refuses 1 preperiod octab run --game 0.137 --heaps 600 --published rows.yaml
}

@test "Rogalski's first histograms hold" {
  octab run --jobs '[{game: 0.014}, {game: 0.161}, {game: 0.167}]' --heaps 1025 --verify none
  equal "$(jq -s 'map(.checks[-1].published[-1].histogram.count > 20) | all' results/*/checks.json)" true
}

@test "a table passes through a link to a folder of another name" {
  mkdir checkpoints 0.5
  ln -s ../0.5 checkpoints/0.04
  octab run --game 0.04 --heaps 600
}

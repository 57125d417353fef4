# The log, status and the report say what a verdict established, and no more.
load run

# Guy and Smith give Kayles the period 12 from heap 71.
@test "a period is proved by default, and under a lower level it is only found" {
  run -0 octab run --game 0.77 --heaps 2000 --verify sample
  contains "$output" "12, with preperiod 71; found, but not proved"
  [[ $output != *"proved by"* ]]
  contains "$(octab status checkpoints/0.77)" "the period is found, but not proved"
  equal "$(octab status --json checkpoints/0.77 | jq -c '.[0].proved_by')" null
  octab report results --output out
  contains "$(<out/report.md)" "0.77 seems to have period 12 from heap 71 on. The period was found in 1,024"
  run -0 octab run --game 0.77 --heaps 2000
  contains "$output" "proved by Guy and Smith's theorem"
  contains "$output" "verified at level full by this run"
  equal "$(octab status --json checkpoints/0.77 | jq -c '.[0].proved_by')" '"guy-smith"'
}

@test "the end of the rare heaps is claimed only at level full" {
  local job=(octab run --game 0.6 --heaps 30000 --published '{heaps: 21000, last_rare: 20627}')
  run -0 "${job[@]}"
  contains "$output" "no rare heap found past"
  contains "$output" "--verify full checks them"
  run -0 "${job[@]}" --verify full
  contains "$output" "no rare heap past"
}

@test "a period that was found past the target is still examined" {
  unchecked --game 0.77 --heaps 2000
  echo '- {game: 0.77, period: 11, preperiod: 5, source: slip}' >rows.yaml
  refuses 1 period octab run --game 0.77 --heaps 200 --verify full --published rows.yaml
}

# shellcheck disable=SC2016 # the scripts are the stand-in's to expand
@test "a pass that does not list all that was asked is exit 3" {
  local omission
  for omission in '= null' '.period = null' '.period.proved = false' '.period.period = 24' \
    '.recomputed.from = 1' '.recomputed.to = 1023' '.rows = []' '.summary = null'; do
    rm -rf checkpoints
    stand_in "[[ \$* == *--summary* ]] || exec \"\$REAL\" \"\$@\"
      \"\$REAL\" \"\$@\" | jq '.established$omission'"
    refuses 3 "does not say that it examined" bin/octab run --game 0.77 --heaps 2000
    [[ ! -e results/0.77 ]]
    equal "$(octab status --json checkpoints/0.77 | jq -c '.[0] | [.proved_by, .failed]')" '[null,null]'
  done
}

@test "a run tells its own checks from recorded ones, and --recheck makes them afresh" {
  import_with_fault 0.6 3000 1500
  # A verifier that lies leaves the table as a stranger might send it.
  octab run --game 0.6 --heaps 3000 --verify full --published none --checkpoints true --results true
  unchecked --game 0.6 --heaps 3000
  stand_in "jq '.checks[-1] | .digest = $(summary 0.6 .digest)' true/0.6/checks.json"
  bin/octab run --game 0.6 --heaps 3000 --verify full --published none
  cp -r true/0.6/receipts checkpoints/0.6
  run -0 octab run --game 0.6 --heaps 3000 --verify full --published none
  contains "$output" "the table's record has a pass at level full"
  [[ $output != *"verified at level full"* ]]
  refuses 1 "--rewind 1500" octab run --game 0.6 --heaps 3000 --verify full --published none --recheck
}

@test "heaps that rest on receipts are named, and --recheck discards those" {
  unchecked --game 0.6 --heaps 3000
  octab-verify checkpoints/0.6 --level full --to 2000 --receipts checkpoints/0.6/receipts
  run -0 octab run --game 0.6 --heaps 3000 --verify full
  contains "$output" "2,000 heaps were not recomputed, as receipts"
  [[ $output != *"verified at level full"* ]]
  run -0 octab run --game 0.6 --heaps 3000 --verify full
  contains "$output" "the table's record has a pass at level full"
  contains "$output" "2,000 heaps were not recomputed, as receipts"
  run -0 octab run --game 0.6 --heaps 3000 --verify full --recheck
  contains "$output" "verified at level full by this run"
  equal "$(checks 0.6)" "gate 513 passed, verify 3000 passed"
}

@test "rare heaps that rest on receipts are not said to have been recomputed" {
  run -0 octab run --game 0.6 --heaps 30000 --published none --verify rare
  contains "$output" "that check recomputed 1,584 rare"
  run -0 octab run --game 0.6 --heaps 40000 --published none --verify rare
  contains "$output" "that check covered 1,584 rare"
  contains "$output" "heaps were not recomputed, as receipts"
}

@test "a certificate has the level of the verdict beside it" {
  equal "$(octab status --json "$ROOT/results/0.106/certificate" | jq -c '.[0] | [.checked.level, .proved_by]')" \
    '["full","window"]'
  cp -r "$ROOT/results/0.106/certificate" alone
  equal "$(octab status --json alone | jq -c '.[0] | [.checked.level, .proved_by]')" '["sample",null]'
}

@test "every committed period has the verdict that proves it" {
  local summary
  PATH=$OCTAB_BUILD octab report "$ROOT/results" --output out
  for summary in "$ROOT"/results/*/summary.json; do
    [[ $(jq .period "$summary") == null ]] ||
      grep -E "^$(jq -r .game "$summary") has period .* The proof uses .* verified at level full" out/report.md
  done
}

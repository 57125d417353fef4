#!/usr/bin/env bats
# version-1/ holds tables that octab 0.1.0 stored.  Every later version must read them, so they are
# never made again: a new format gets a folder of its own.
load common

setup() {
  common_setup
  cp -r "$BATS_TEST_DIRNAME/version-1" checkpoints
}

@test "a table of format 1 opens whole, with its gate, and resumes" {
  octab-verify checkpoints/0.04 --level full
  run -0 octab run --game 0.04 --heaps 5000
  contains "$output" "resuming from heap 3,000"
  [[ ! -e checkpoints/0.04/aside ]]
  equal "$(jq -c '[.checks[] | [.check, .heaps]]' results/0.04/checks.json)" \
    '[["gate",512],["verify",3000],["verify",5000]]'
  octab run --game 0.04 --heaps 5000 --checkpoints fresh --results fresh/results
  cmp {fresh/,}results/0.04/summary.json
}

@test "so does one with a sealed segment, a period and an import" {
  equal "$(octab status --json checkpoints/0.77 |
    jq -c '.[0] | [.heaps, .period, .preperiod, .unverified]')" '[1049000,12,71,true]'
  # Kayles, from Guy and Smith.
  equal "$(octab export checkpoints/0.77 --from 72 |
    awk 'substr("412814721827", $1 % 12 + 1, 1) == $2 { n++ } END { print n }')" 1048928
  octab run --game 0.77 --heaps 2e6
  [[ ! -e checkpoints/0.77/aside ]]
}

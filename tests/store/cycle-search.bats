#!/usr/bin/env bats
# A hunt in a window, from heap 0 to a certificate.  Flammenkamp gives 0.354 the period 1,180 from
# heap 10,061,916, and 132 rare heaps, the last at 3,227.
load common

JOB=(--game 0.354 --heaps 2^30 --keep window)

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  octab run "${JOB[@]}"
  octab certify checkpoints/0.354 --output certificate
}

setup() {
  common_setup
  cp -r "$BATS_FILE_TMPDIR"/{checkpoints,certificate} .
  SUMMARY=$BATS_FILE_TMPDIR/results/0.354/summary.json
}

@test "the period is found with no hint, and the certificate alone proves it" {
  equal "$(jq -c '[.period, .preperiod, .proof, .rare_count, .last_rare]' "$SUMMARY")" \
    '[1180,10061916,"window",132,3227]'
  (($(jq .heaps "$SUMMARY") < 2 * 10061916))
  rm -r checkpoints
  octab-verify certificate --level full --summary "$SUMMARY"
  equal "$(octab move --json certificate 7e6 1e18 | jq -c .values)" \
    "$(octab move --json "$BATS_FILE_TMPDIR/checkpoints/0.354" 7e6 1e18 | jq -c .values)"
}

@test "a rewind among dropped heaps, and stops on the way, lead to the same summary" {
  octab run "${JOB[@]}" --heaps 11e6 --rewind 7e6 --verify none
  equal "$(jq .period results/0.354/summary.json)" null
  octab run "${JOB[@]}" --heaps 11.6e6 --verify none
  octab run "${JOB[@]}" --verify none
  cmp results/0.354/summary.json "$SUMMARY"
}

@test "a gate among dropped heaps is checked by replay" {
  refuses 1 "rare_count" octab run "${JOB[@]}" --published '{heaps: 6.5e6, rare_count: 133}'
  refuses 1 "failed a check" octab certify checkpoints/0.354 --output refused
  [[ ! -e refused ]]
  octab run "${JOB[@]}" --published '{heaps: 6.5e6, rare_count: 132}' --verify none
}

@test "certify overwrites nothing, and a certificate is never extended" {
  before=$(fingerprint .)
  refuses 2 "is not empty" octab certify checkpoints/0.354 --output checkpoints/0.354
  refuses 2 "Not a directory" octab certify checkpoints/0.354 --output certificate/manifest
  refuses 2 "a certificate already" octab certify certificate --output again
  refuses 2 "give --output" octab certify checkpoints/0.354
  equal "$(fingerprint .)" "$before"
  mv certificate 0.354
  refuses 2 "cannot be extended" octab run "${JOB[@]}" --checkpoints .
}

@test "a table too small to drop from is certified whole" {
  octab run --game 0.77 --heaps 2^22
  octab certify checkpoints/0.77 --output kayles
  octab-verify kayles --level full --summary results/0.77/summary.json
}

@test "a damaged segment of the head is computed again, and nothing is rolled back" {
  local heaps
  heaps=$(octab status --json checkpoints/0.354 | jq '.[0].heaps')
  flip checkpoints/0.354/segments/0000000001
  rm checkpoints/0.354/segments/000000000{0,2}
  run -0 octab run "${JOB[@]}"
  equal "$(grep -c 'computed again, and gives its stored hash' <<<"$output")" 3
  [[ ! -e checkpoints/0.354/aside ]]
  equal "$(octab status --json checkpoints/0.354 | jq '.[0].heaps')" "$heaps"
  octab-verify checkpoints/0.354 --level invariants --summary "$SUMMARY"
}

@test "a summary does not depend on how far earlier runs went" {
  local heaps
  for heaps in 9000000 10400000 11200000 11534336; do
    build 4.4444 $heaps --keep window --checkpoints rising --results rising/$heaps
  done
  build 4.4444 2^24 --keep window
  for heaps in 9000000 10400000 11200000 11534336; do
    build 4.4444 $heaps --keep window
    cmp {rising/$heaps,results}/4.4444/summary.json
  done
}

@test "a window whose rare heaps end too late for a waypoint finds the period of the whole table" {
  build 0.3355 2^24 --keep window
  build 0.3355 2^24 --checkpoints whole --results whole-results
  [[ $(jq .period results/0.3355/summary.json) != null ]]
  cmp {results,whole-results}/0.3355/summary.json
}

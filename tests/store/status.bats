#!/usr/bin/env bats
load common

@test "status has a row for each table" {
  build 0.77 1e6
  build 0.106 5000
  # Periods and rare heaps from Flammenkamp's table of solved games.
  equal "$(octab status checkpoints/0.77 checkpoints/0.106 | awk '
    NR == 1 { print $1, $2 } NR == 2 { print $1, $(NF - 1) } NR == 3 { print $1, $2, $4, $5, $6 }')" \
    $'game heaps\n0.77 12\n0.106 5,000 position 15 1,103'
}

@test "status --json holds the summary" {
  octab run --game 0.6 --heaps 3000
  octab status --json checkpoints/0.6 >status.json
  equal "$(jq '.[0] | del(.checked, .run)' status.json)" "$(jq . results/0.6/summary.json)"
  equal "$(jq -c '.[0].checked' status.json)" '{"level":"sample","heaps":3000}'
}

@test "a bad table is named, and hides no other" {
  build 0.6 100
  build 0.106 100
  flip checkpoints/0.106/manifest
  refuses 3 "checkpoints/0.106/manifest is damaged" octab status checkpoints/*
  contains "$(octab status checkpoints/*)" $'\n0.6 '
  equal "$(octab status --json checkpoints/* | jq -c 'map([has("error"), .game])')" \
    '[[true,null],[false,"0.6"]]'
  refuses 2 "is not a table" octab status results
}

@test "status knows a certificate" {
  build 0.77 1000
  octab certify checkpoints/0.77 --output proof
  contains "$(octab status proof)" "0.77: a certificate"
  equal "$(octab status proof checkpoints/0.77 --json | jq -c 'map(.certificate)')" '[true,null]'
}

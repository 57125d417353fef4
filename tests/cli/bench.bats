#!/usr/bin/env bats
load common

# 0.6 has 1,584 rare heaps (Czajka), of which heap 0 is no row.  They are under one heap in 32
# here, so no sweep, which has no rows, can be on trial at the end.
@test "bench times a game beside the plain method" {
  octab bench --game .60 --heaps 2^16 --threads 2 --kernel portable --json >bench.json
  jq -e '.kernel == "portable" and (.games | length) == 1 and (.games[0] | .game == "0.6"
    and .heaps == 65536 and .rare_rows == 1583 and .compared >= 128
    and (.ratio * .plain_heaps_per_second / .heaps_per_second - 1 | fabs) < 0.001)' bench.json
  contains "$(octab bench --game 0.06 --heaps 2000)" "agreed on"
}

@test "bench --all takes each unsolved sequence once" {
  octab bench --all --seconds 0.001 --json >bench.json
  jq -e '[.games[].game] as $games | [.games[].ratio] as $ratios
    | ($games | index("0.37") and index("grundy") and (index("0.77") or index("0.106") | not))
    and ([$games[] | select(. == "0.04" or . == "0.007")] | length) == 1
    and .least_ratio == ($ratios | min)
    and ((.geometric_mean | log) - ($ratios | map(log) | add / length) | fabs) < 0.001' bench.json
}

@test "bench refuses what it cannot run" {
  refuses 2 "--heaps needs --game" octab bench --heaps 2^20
  refuses 2 "--heaps" octab bench --game 0.6
  refuses 2 "--seconds needs --all" octab bench --seconds 1
  refuses 2 "not '1,5'" octab bench --all --seconds 1,5
  refuses 2 "its own games" octab bench --all --game 0.6
  refuses 2 "unknown kernel 'sse'" octab bench --kernel sse
}

@test "bench finds a wrong value" {
  refuses 1 "the kernel gives heap 1000" "$OCTAB_BUILD/tests/cli/wrong-octab" bench --game 0.6 --heaps 1024
}

@test "--cores predicts, and never passes for a measurement" {
  octab bench --game 0.06 --heaps 2^15 --cores 8 --json >bench.json
  equal "$(jq -c '.games[0] | [.threads, .predicted_heaps_per_second > 0, .heaps_per_second]' bench.json)" \
    '[8,true,null]'
  run -0 octab bench --game 0.06 --heaps 2^12 --cores 8
  contains "$output" "These are predictions"
  refuses 2 "give one of them" octab bench --cores 4 --threads 2
  refuses 2 "--cores" octab bench --cores 0
}

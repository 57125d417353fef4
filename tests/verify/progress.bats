#!/usr/bin/env bats
# The time left, by the made-up clock of clock.c: 100 s a segment read, 1 s for 1,024 heaps checked.
# Most checks here are of 65,536 heaps, so the first line, due after 10 s, should say 54 s.
load common

# says STEP FIGURES ARGUMENT...: some progress line of STEP gives these figures.
says() {
  output=$(clocked-verify --published none --threads 1 "${@:3}" 2>&1)
  [[ $output == *", $1: $2 left"* ]] || {
    printf 'expected %s: %s left\nin %s\n' "$1" "$2" "$output" >&2
    return 1
  }
}

@test "loading the table does not count towards the pace of level full" {
  kayles t $((4 * SEGMENT))
  says full "15.6%, 0:00:54" t --level full --from $((4 * SEGMENT - 65536))
}

@test "nor towards that of a sample" {
  kayles t $((2 * SEGMENT))
  says sample "15.6%, 0:00:54" t --from "$SEGMENT" --samples 65536 --seed 1
}

@test "reading counts when the table does not fit in memory" {
  forge t 0.3 $((8 * SEGMENT)) repeat:200:2
  # 1,536 s of 4,096 spent on heaps, and 500 s on reading: four segments, and the first again.
  says rare "37.5%, 0:56:31" t --level rare --memory 16M
}

@test "heaps that receipts cover are neither work done nor work left" {
  kayles t 200000
  expect 0 passed t --level full --receipts r --from 4096 --to 100000
  expect 0 passed t --level full --receipts r --from 161440
  says full "15.6%, 0:00:54" t --level full --receipts r
}

@test "nor are dropped heaps" {
  forge t 0.77 $((6 * SEGMENT)) repeat:200:12 drop:1:3
  says invariants "66.7%, 0:01:40" t --level invariants
  says compare "66.7%, 0:03:20" t --compare t
}

#!/usr/bin/env bats
# Windows and certificates whose checksums are all valid.  Periods and masks are Flammenkamp's.
load common

HEAPS=$((2 * SEGMENT + 100))
LONGER=$((3 * SEGMENT + 100))

@test "the legs of solved games are replayed, and their depth is that of the definition" {
  # game, preperiod, period, class, last rare heap, and the loops to use
  for row in "0.644 3256 442 $((0x7e)) 511" "0.356 7315 142 $((0x1b)) 43 plain" \
    "0.156 3479 349 $((0x1b)) 357"; do
    read -r game n p class last vectors <<<"$row"
    depth=$(forge t "$game" $HEAPS "repeat:$((n + p)):$p" "certify:$class" depth:3000:0 \
      "deepest:$((n + p + 3000))")
    OCTAB_VERIFY_VECTORS=$vectors expect 0 "Recomputed all" t --level full --json
    json ".depth == ([$depth, $last] | max) and .notes == []"
  done
}

@test "a depth that is claimed must hold, to the last heap" {
  depth=$(forge t 0.356 $HEAPS repeat:7457:142 window:27:1 deepest:9000)
  ((depth > 43))
  forge t 0.356 $HEAPS repeat:7457:142 window:27:1 "depth:$depth:0"
  expect 0 passed t --level full
  forge t 0.356 $HEAPS repeat:7457:142 window:27:1 "depth:$((depth - 1)):0"
  expect 1 "within the depth $((depth - 1))" t --level full
  forge t 0.356 $HEAPS repeat:7457:142 window:27:1 "depth:$((depth - 1)):9000"
  expect 0 passed t --level full --json
  json ".depth == $depth"
}

@test "a changed waypoint is blamed, and not the leg that starts from it" {
  heap=$((2 * SEGMENT - 3))
  kayles t $LONGER certify:15 "stray:$heap:0"
  expect 0 passed t --level invariants
  for threads in 1 3; do
    expect 1 "The waypoint at heap $((2 * SEGMENT)) gives heap $heap the value 0, not $(value t $heap)." \
      t --level full --from "$SEGMENT" --threads $threads
  done
  # A waypoint may be longer than its leg.
  kayles t $LONGER certify:15 "length:$((SEGMENT + 50))"
  expect 0 passed t --level full --from $((2 * SEGMENT))
}

@test "legs that are swapped, missing, miscounted or of another game" {
  for edit in swap:1:2 cut:1; do
    kayles t $LONGER certify:15 $edit
    expect 1 "Heaps $SEGMENT..$((2 * SEGMENT - 1)), replayed from heap $SEGMENT, do not" t --level full
  done
  kayles t $HEAPS certify:15 "miscount:$((SEGMENT + 500)):7" "tally:$((SEGMENT + 70000))"
  [[ $(value t $((SEGMENT + 500))) != 7 ]]
  expect 1 "The stored tally of $((SEGMENT + 70000)) heaps" t --level full
  kayles t $HEAPS certify:15 as:0.777
  expect 1 "$(wrong 4 1 4)" t --level full
  right=$(value t $((HEAPS - 1)))
  kayles t $HEAPS window:15:1 "plant:$((HEAPS - 1)):1"
  expect 1 "$(wrong $((HEAPS - 1)) 1 "$right")" t --level full --from $((HEAPS - 1))
}

@test "a rare heap that is hidden in a leg" {
  # The last rare heap of 0.376 is 1,140,540.  The engine only supplies the input.
  octab values 0.376 --heaps 1140600 >b.txt
  awk '{ printf "%c%c", $2 % 256, int($2 / 256) }' b.txt >values.u16
  forge t 0.376 $((2 * SEGMENT)) values:values.u16 repeat:1140600:2 "certify:$((0xfe))" \
    depth:1000000:0 miscount:1140540:2
  expect 1 "Heap 1140540 has no option of value 37" t --level full --from "$SEGMENT"
}

@test "legs are replayed under a position class, and with an option that every heap has" {
  # The engine only supplies the input, whose last heaps are also checked as a file.
  for row in "0.106 $((0x1000d))" "0.6111... $((0x7d))"; do
    read -r game class <<<"$row"
    octab run --game "$game" --heaps $HEAPS --published none --verify none >/dev/null 2>&1
    octab export "checkpoints/$game" --format u16 >values.u16
    forge t "$game" $HEAPS values:values.u16 "certify:$class" depth:30000:0
    expect 0 passed t.u16 --game "$game" --format u16 --level full --from $((HEAPS - 200000))
    expect 0 "each follows" t --level full --from "$SEGMENT"
  done
}

@test "a period from a window is proved at level full, and by the receipts of shards" {
  kayles t $HEAPS certify:15 "period:12:71:$HEAPS"
  expect 0 "are the least, and are proved by Flammenkamp's criterion with M = 200" t --level full
  expect 0 "are not proved: that takes level full on heaps 0..284" t --json
  json '.depth == null and (.notes | any(test("replayed [0-9]+ heaps in 1 of 2 legs")))'
  for shard in 1 2; do expect 0 passed t --level full --shard $shard/2 --receipts r; done
  expect 0 "are proved by Flammenkamp's criterion" t --cover r --json
  json '.depth == 70'
  # A receipt with no depth does not count, and its heaps are checked again.
  for receipt in r/*.json; do jq 'del(.depth, .bounds)' "$receipt" >edited && mv edited "$receipt"; done
  expect 1 "does not show the depth that the table or its period claims" t --cover r
  expect 0 "are proved by Flammenkamp's criterion" t --level full --receipts r
}

@test "a period from a window that is false, not the least, or claimed too soon" {
  for row in "11:71 period 11 is false" "12:70 period 12 is false" \
    "$((SEGMENT + 8)):71 is not the least: $((SEGMENT / 2 + 4)) will" \
    "12:$((SEGMENT + 72)) is not the least: $((SEGMENT + 71)) will" \
    "$((3 * SEGMENT)):71 its proof needs $((3 * SEGMENT + 143))"; do
    kayles t $HEAPS certify:15 "period:${row%% *}:$HEAPS"
    expect 1 "${row#* }" t --level invariants
  done
}

@test "with nothing dropped, the criterion takes fewer heaps than Guy and Smith's theorem" {
  # 0.156: 3,479 + 349 + 3 + M heaps, and M is at least the last rare heap, 357.
  forge t 0.156 5000 window:0:0 depth:1100:0 period:349:3479:5000
  expect 0 "proved by Flammenkamp's criterion with M = 1100" t --level full
  forge t 0.156 5000 window:0:0 depth:1100:0 period:349:3479:4187
  expect 1 "its proof needs 4188" t --level invariants
  # Grundy's game begins 0 0 0 1 0 2 1 0 2 1 0 2 1 3.
  forge t grundy 13 window:0:0 depth:0:0 period:3:3:13
  expect 1 "" t --level full
}

@test "short of memory or threads, legs are checked with less, or the need is named" {
  kayles t $HEAPS certify:15
  expect 3 "needs --memory" t --level full --memory 16M
  expect 0 "No leg was replayed, as that needs --memory" t --memory 16M
  expect 0 passed t --level full --memory 24M --threads 64
}

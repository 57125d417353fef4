#!/usr/bin/env bats
# What format 3 leaves to a replay: witnesses before a waypoint or past the head, and unlisted hashes.
load common

HEAPS=$((3 * SEGMENT + 100))

# 0.356 has period 142 from heap 7,315, and its last rare heap is 43 (Flammenkamp).
periodic() {
  forge "$1" 0.356 "$2" repeat:7457:142 version:3 "${@:3}" length:46
}

@test "witnesses before a short waypoint are replayed, in whole and in shards" {
  depth=$(periodic t $HEAPS certify:27 deepest:9000)
  expect 0 "Recomputed all" t --level full --json
  json ".depth == $depth"
  expect 0 passed t --level full --from $((2 * SEGMENT)) --to $((2 * SEGMENT + 5))
  expect 0 passed t --samples 5000
  for shard in 1 2 3; do expect 0 passed t --level full --shard $shard/3 --receipts r; done
  expect 0 "Accounted for all" t --cover r
  periodic t $HEAPS certify:27 "stray:$((2 * SEGMENT - 46)):0"
  expect 1 "The waypoint at heap $((2 * SEGMENT))" t --level full --from "$SEGMENT"
}

@test "no heap just after a waypoint is left out, whichever replay it falls to" {
  # The last rare heap of 0.106 is 1,103.  The engine only supplies the input.
  local waypoint=$((3 * SEGMENT)) heaps=$((3 * SEGMENT + 50000))
  octab run --game 0.106 --heaps $heaps --published none --verify none >/dev/null 2>&1
  octab export checkpoints/0.106 --format u16 >values.u16
  heap=$(forge t 0.106 $heaps values:values.u16 version:3 "certify:$((0x1000d))" length:1106 \
    "depth:1104:$waypoint" "deeper:$waypoint:1104")
  ((heap < waypoint + 32768))
  for from in "$SEGMENT" $waypoint; do
    expect 1 "Heap $heap has no option" t --level full --from "$from"
  done
}

@test "a certificate may have no waypoint, a window no tail, and the depth may pass the head" {
  kayles t $HEAPS version:3 certify:15 every:9
  expect 0 "Recomputed all" t --level full
  kayles t $((3 * SEGMENT)) version:3 window:15:2 "depth:$((SEGMENT + 5000)):0" length:72
  for level in sample full; do expect 0 passed t --level $level; done
}

@test "unlisted hashes are claimed by the accumulators, and given by a replay" {
  heaps=$((69 * SEGMENT + 9))
  kayles t $heaps version:3 certify:15 every:4 unlisted:2:64 length:72
  declare -A right
  for size in $heaps $((68 * SEGMENT + 5)) $((65 * SEGMENT)) $((SEGMENT + 5)); do
    expect 0 passed t.u16 --game 0.77 --format u16 --heaps "$size" --level invariants --json
    right[$size]=$(jq .digest <<<"$output")
    expect 0 passed t --heaps "$size" --level invariants --json
    json ".digest == if $size == 65 * $SEGMENT then null else ${right[$size]} end"
  done
  for shard in 1 2; do expect 0 passed t --level full --from "$SEGMENT" --shard $shard/2 --receipts r; done
  expect 0 passed t --level full --to "$SEGMENT" --receipts r
  for size in $heaps $((65 * SEGMENT)); do
    expect 0 passed t --heaps "$size" --cover r --json
    json ".digest == ${right[$size]} and .established.counts == \"recounted\""
  done
  cp t/manifest held
  for edit in 240:0 248:61 256:1 272:1 328:1; do
    cp held t/manifest
    forge t/manifest "set:$edit"
    expect 1 "is damaged" t --level invariants
  done
}

@test "with unlisted segments, hashes.previous is tried if hashes does not give the digest" {
  heaps=$((68 * SEGMENT + 9))
  kayles t $heaps version:3 certify:15 every:4 unlisted:2:64 length:72
  kayles whole $heaps version:3 certify:15 every:4 length:72
  cp t/hashes listed
  expect 0 passed t --level invariants --json
  digest=$(jq .digest <<<"$output")

  # A wrong file is ignored while `hashes` is right.
  cp whole/hashes t/hashes.previous
  expect 0 passed t --level invariants

  # A run has put the full list in place, and has yet to replace the manifest.
  cp whole/hashes t/hashes
  cp listed t/hashes.previous
  expect 0 "Recomputed all" t --level full --json
  json ".digest == $digest"

  # A hash before the unlisted ones is wrong, then one after them; or the file is short, or absent.
  refusal="t/hashes is damaged: it does not give the manifest's digest"
  for offset in 0 40; do
    cp listed t/hashes.previous
    flip t/hashes.previous $offset
    expect 1 "$refusal" t --level invariants
  done
  head -c -1 listed >t/hashes.previous
  expect 1 "$refusal" t --level invariants
  rm t/hashes.previous
  expect 1 "$refusal" t --level invariants

  # A table with no unlisted segments has no such second chance.
  cp whole/hashes whole/hashes.previous
  flip whole/hashes 0
  expect 1 "whole/hashes is damaged" whole --level invariants
}

@test "it finishes on the save that it opened, though a run then removes or replaces its files" {
  kayles t $HEAPS version:3 window:15:1
  mkfifo rows
  octab-verify t --level full --published rows >said 3>&- &
  exec 4>rows # which waits until the table has been opened
  rm -r t/segments t/tail-* t/hashes t/waypoints t/manifest
  echo '[]' >&4
  exec 4>&-
  wait $!
  grep -q "Recomputed all $HEAPS" said
}

@test "where no depth is claimed, a witness may have a part past the head" {
  # The last rare heap of 0.5242 lies in its sixth segment.  The engine only supplies the input.
  heaps=$((32 * SEGMENT))
  octab run --game 0.5242 --heaps $heaps --published none --verify none >/dev/null 2>&1
  octab export checkpoints/0.5242 --format u16 >values.u16
  forge t 0.5242 $heaps values:values.u16 drop:6:24
  expect 0 "Recomputed all" t --level full --receipts r --json
  depth=$(jq .established.depth <<<"$output")
  deepest=$(jq -s 'max_by(.depth).deepest' r/*.json)
  ((depth > 6 * SEGMENT))
  (($(forge t 0.5242 $((deepest + 1)) values:values.u16 "deeper:$deepest:$((depth - 1))") == deepest))
  expect 0 "Recomputed all" checkpoints/0.5242 --level full --json
  json ".established.depth == $depth"
}

@test "a default sample leaves out the legs of a certificate that are too much work" {
  # Four legs of about 2^28 heaps with 5,817 rare heaps, and a last one whose hashes are listed.
  certificate=$BATS_TEST_DIRNAME/../../results/0.146/certificate
  expect 0 "left out 4 of 5 legs" "$certificate" --from 1000000 --json
  json '.notes | any(test("replayed [0-9]+ heaps in 1 of 5 legs, 0 of them to the end"))'
  expect 0 "No leg was replayed" "$certificate" --from 1000000 --to $((512 * SEGMENT)) --json
  json '.notes | any(test("left out 2 of 2 legs.*--samples N.*--level full"))'
  json '.sampled < 1000 and (.notes | any(test("The sample replayed")) | not)'
  expect 3 "No heap in the range can be sampled" "$certificate" --from "$SEGMENT" \
    --to $((512 * SEGMENT))
}

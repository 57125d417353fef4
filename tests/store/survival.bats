#!/usr/bin/env bats
load common

teardown() {
  [[ -z ${writer:-} ]] || kill -KILL "$writer"
}

# same_as_fresh GAME HEAPS: results/ and checkpoints/ hold what an undisturbed run gives.
same_as_fresh() {
  build "$1" "$2" --checkpoints fresh --results fresh/results
  cmp {fresh/,}results/"$1"/summary.json
  cmp <(octab export fresh/"$1" --format u16) <(octab export checkpoints/"$1" --format u16)
}

@test "a run that is killed at random ends byte-identical" {
  "$BATS_TEST_DIRNAME/random-kills" 8 80 0.106 --heaps 13e6 --keep window --published none \
    --verify invariants
}

@test "a run names a damaged file, and recomputes it" {
  build 0.106 2200000
  flip checkpoints/0.106/segments/0000000001
  refuses 3 "segments/0000000001 is damaged" octab export checkpoints/0.106 --format u16
  run -0 build 0.106 2200000
  contains "$output" "segments/0000000001 is damaged"
  contains "$output" "resuming from heap 1,048,576"
  same_as_fresh 0.106 2200000
}

@test "a file size limit ends a run with status 3, and its last save stands" {
  build 0.106 1000
  limited() (ulimit -f 16 && build 0.106 2^21)
  refuses 3 "segments/0000000000: File too large" limited
  equal "$(octab status --json checkpoints/0.106 | jq '.[0].heaps')" 1000
  build 0.106 2^21
  same_as_fresh 0.106 2^21
}

@test "so does a full disk" {
  mkdir small
  unshare --map-root-user --mount mount -t tmpfs none small || skip "cannot mount a small disk"
  export -f build
  # shellcheck disable=SC2016 # for the inner shell
  run -3 unshare --map-root-user --mount bash -ec '
    mount -t tmpfs -o size=64k none small
    build 0.106 1000 --checkpoints small
    build 0.106 2^21 --checkpoints small --time-limit 1h || status=$?
    cp -r small checkpoints
    exit "$status"'
  contains "$output" "No space left on device"
  run -0 build 0.106 2^21
  contains "$output" "resuming from heap 1,000"
  same_as_fresh 0.106 2^21
}

@test "beside a run, readers work and a second run is refused" {
  build 0.007 2000
  octab export checkpoints/0.007 >before
  octab run --game 0.007 --heaps 2^26 --published none --verify none --threads 1 \
    --checkpoint-every 0.01s 3>&- &
  writer=$!
  local heaps=2000 saves=0 seen
  while ((saves < 10)); do
    kill -0 "$writer"
    octab status --json checkpoints/0.007 >status.json
    seen=$(jq '.[0].heaps' status.json)
    ((seen >= heaps))
    saves=$((saves + (seen > heaps))) heaps=$seen
    octab export checkpoints/0.007 --to 2000 | cmp - before
  done
  refuses 3 "another run holds this table" build 0.007 3000
}

@test "another game's table is refused untouched" {
  build 0.106 1000
  mv checkpoints/0.106 checkpoints/0.6
  before=$(fingerprint checkpoints)
  refuses 3 "is of the game 0.106, not 0.6" build 0.6 2000
  equal "$(fingerprint checkpoints)" "$before"
}

@test "a save fails if its waypoints have gone, and the next run goes on" {
  octab run --game 0.106 --heaps 2^40 --keep window --published none --verify none --threads 1 \
    --checkpoint-every 0.01s 2>log 3>&- &
  writer=$!
  for _ in $(seq 3000); do rm checkpoints/0.106/waypoints 2>/dev/null && break || sleep 0.02; done
  local status=0
  wait "$writer" || status=$?
  writer=
  equal "$status" 3
  contains "$(<log)" "waypoints is missing"
  run -75 build 0.106 2^40 --time-limit 0.5s
  octab-verify checkpoints/0.106 --level invariants
}

# Makes checkpoints/0.106, a window in which the hashes of segments 4 to 63 are unlisted.
go_on_from_a_certificate() {
  build 0.106 2^27 --keep window --checkpoints first --results first/results
  octab certify first/0.106 --output certificate
  build 0.106 135e6 --from certificate
}

@test "lost hashes are rebuilt in a table that has unlisted ones" {
  go_on_from_a_certificate
  for harm in rm "truncate -s 20"; do
    $harm checkpoints/0.106/hashes
    run -0 build 0.106 135e6
    contains "$output" "going on from heap 135000000"
    cmp {certificate,checkpoints/0.106}/hashes
  done
}

@test "they are not rebuilt from a head that has another table's segment" {
  go_on_from_a_certificate
  build 0.167 2^22
  cp checkpoints/{0.167,0.106}/segments/0000000002
  truncate -s 20 checkpoints/0.106/hashes
  refuses 3 "the values do not give the table's digest" build 0.106 135e6
}

@test "a table that was taken over, and has not grown, survives the loss of its manifest" {
  build 0.106 1000 --checkpoints first --results first/results
  build 0.106 1000 --from first/0.106
  rm checkpoints/0.106/manifest
  run -0 build 0.106 2000
  contains "$output" "resuming from heap 1,000"
}

#!/usr/bin/env bats
# Format 2 as it is read: hashes, waypoints and certificates, and what rests on dropped heaps.
load common

HEAPS=$((4 * SEGMENT + 100))

setup_file() {
  kayles "$BATS_FILE_TMPDIR/all" $HEAPS version:2
  kayles "$BATS_FILE_TMPDIR/window" $HEAPS window:15:2
  kayles "$BATS_FILE_TMPDIR/certificate" $HEAPS certify:15
}

setup() {
  enter_test_folder
  cp -r "$BATS_FILE_TMPDIR"/{all,window,certificate} .
}

# digest ARGUMENT...: the one in a verdict that passes.
digest() {
  expect 0 passed --level invariants "$@" && [[ $output =~ digest\ ([0-9a-f]{32}) ]] &&
    echo "${BASH_REMATCH[1]}"
}

@test "both versions, a window and a certificate have one digest" {
  right=$(digest "$BATS_FILE_TMPDIR/all.u16" --game 0.77 --format u16)
  for table in all window certificate; do [[ $(digest $table) == "$right" ]]; done
  expect 0 "The digest that the certificate gives for $HEAPS heaps was not checked" certificate
  mv certificate 0.6
  expect 0 passed 0.6 --level invariants
}

@test "hashes and waypoints may be longer, but not missing, cut or changed" {
  for file in {window,certificate}/{hashes,waypoints}; do
    size=$(stat -c %s $file)
    for offset in 0 8 15 $((size / 2)) $((size - 1)); do
      flip $file $offset
      expect 1 "is damaged" ${file%/*} --level invariants
      flip $file $offset
    done
    echo more >>$file
    expect 0 passed ${file%/*} --level invariants
    mv $file held
    expect 3 "Cannot read $file: No such file" ${file%/*}
    head -c $((size - 1)) held >$file
    expect 1 "$file is damaged: it is cut short" ${file%/*}
    mv held $file
  done
}

@test "what a table claims for its legs must fit together" {
  while read -r edits && read -r said; do
    # shellcheck disable=SC2086 # several edits
    kayles t $((2 * SEGMENT + 100)) $edits
    expect 1 "$said" t --level invariants
  done <<-END
	version:2 digest:100
	does not give the manifest's digest
	certify:15 stray:$((SEGMENT - 5)):3
	gives heap $((SEGMENT - 5)) the value 3
	certify:15 length:71
	too short to go on from
	certify:15 depth:69:0
	heap 70 is rare, but it claims that none past 69 is
	certify:15 depth:$SEGMENT:0 length:100
	its depth is impossible
	certify:0
	its class is impossible
	certify:15 miscount:$((SEGMENT + 8)):3
	heap $((SEGMENT + 8)) is rare
END
}

@test "a certificate that claims absurd sizes is refused before any work" {
  # Offsets in the manifest: heaps, the head's segments, those dropped, waypoints and their bytes.
  for edit in 96:$((1 << 48)) 96:$((1 << 62)) 104:$((1 << 27)) 112:$((1 << 27)) 208:1025 \
    208:$((1 << 60)) 216:$((1 << 60)); do
    cp "$BATS_FILE_TMPDIR/certificate/manifest" certificate
    forge certificate/manifest "set:$edit"
    expect 1 "is damaged" certificate --level full
  done
}

@test "--compare holds a certificate's legs to the other table's hashes" {
  for other in all window certificate; do
    expect 0 "identical in their first $HEAPS heaps" certificate --compare $other
  done
  kayles other $HEAPS certify:15 every:4 "swap:2:3"
  expect 1 "differ in the dropped heaps $SEGMENT..$((4 * SEGMENT - 1))" window --compare other
  expect 3 "cannot be compared" certificate --compare other
}

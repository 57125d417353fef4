#!/usr/bin/env bats
load common

zeros() {
  "$OCTAB_BUILD/examples/zeros" "$@"
}

@test "the example computes the losing heaps of Dawson's Kayles" {
  # Winning Ways, chapter 4.
  equal "$(zeros 0.07 45 | xargs)" "0 1 5 9 15 21 25 29 35 39 43"
}

@test "the example reads a stored table" {
  octab values 0.6 --heaps 5000 >values.txt
  octab import 0.6 values.txt --format bfile
  equal "$(zeros checkpoints/0.6)" "$(sed -n 's/ 0$//p' values.txt)"
}

@test "the library returns its errors" {
  refuses 2 "zeros: '0.8' is not a game" zeros 0.8 10
  refuses 2 "nowhere" zeros nowhere
}

@test "the library exports only its own names, and can neither print nor exit" {
  for library in liboctab.a liboctab.so.0; do
    run -0 nm --extern-only --defined-only --just-symbols "$OCTAB_BUILD/$library"
    contains "$output" octab_compute
    run -1 grep -vE '^(octab_.*|_.*|liboctab.o:|)$' <<<"$output"
  done
  run -0 nm --undefined-only --just-symbols "$OCTAB_BUILD/liboctab.a"
  run -1 grep -xE 'stdout|stderr|printf|puts|perror|_?exit|abort' <<<"$output"
}

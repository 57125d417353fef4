#!/usr/bin/env bats
load common

@test "values prints the start of Kayles" {
  # Winning Ways, chapter 4.
  equal "$(octab values .77 --heaps 12 | cut -d' ' -f2 | xargs)" "0 1 2 3 1 4 3 2 1 4 2 6"
  equal "$(ls -A)" ""
}

#!/usr/bin/env bats
load common

@test "values prints the start of Kayles" {
  # Winning Ways, chapter 4.
  equal "$(octab values .77 --heaps 12 | cut -d' ' -f2 | xargs)" "0 1 2 3 1 4 3 2 1 4 2 6"
  equal "$(ls -A)" ""
}

@test "values goes on by the period, once that is proved" {
  # Winning Ways, chapter 4: Dawson's Chess has period 34, and these values from heap 68 on.
  equal "$(octab values 0.137 --heaps 5000003 | awk 'NR - 1 != $1 || NF != 2 { wrong++ }
    $1 >= 68 && substr("8112031103322445593301130211045374", $1 % 34 + 1, 1) != $2 { wrong++ }
    END { print NR, wrong + 0 }')" "5000003 0"
}

#!/usr/bin/env bats
load common

@test "self-test finds a wrong value" {
  refuses 1 "kernel portable fails on 0.77" "$OCTAB_BUILD/tests/cli/wrong-octab" self-test
}

#!/usr/bin/env bats
load common

commands() {
  octab --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p'
}

@test "every command has help with an example, and a place in the manuals" {
  (($(commands | wc -l) >= 4))
  for command in $(commands); do
    run -0 octab "$command" --help
    contains "$output" "Usage: octab $command"
    contains "${output#*Example:}" "octab $command"
    equal "$(octab help "$command")" "$output"
    contains "$(cat "$ROOT/docs/commands.md")" "## octab $command"
    contains "$(sed 's/\\-/-/g' "$ROOT/man/octab.1")" ".SS \"octab $command"
  done
}

@test "the version is the Makefile's" {
  equal "$(octab --version)" "octab $(sed -n 's/^VERSION := //p' "$ROOT/Makefile")"
}

@test "bad usage exits 2 and names the cause" {
  refuses 2 "Usage: octab COMMAND" octab
  refuses 2 "unknown command 'valuse'" octab valuse
  refuses 2 "unknown flag '--size'" octab values 0.77 --size 3
  refuses 2 "--heaps needs a value" octab values 0.77 --heaps
  refuses 2 "unexpected argument '100'" octab values 0.77 100
  refuses 2 "--json takes no value" octab move 0.77 1 --json=yes
}

@test "a closed pipe ends a listing quietly, and a full disk does not" {
  run -0 --separate-stderr bash -o pipefail -c 'octab values 0.77 --heaps 2^40 | head -n 1'
  equal "$output${stderr?}" "0 0"
  refuses 3 "No space left" bash -c 'octab values 0.77 --heaps 10 >/dev/full'
}

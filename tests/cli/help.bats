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

# offered WORD...: what bash offers for the last word.
offered() (
  # shellcheck source=/dev/null
  source "$OCTAB_BUILD/completions/octab.bash"
  # shellcheck disable=SC2034 # the completion reads them
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _octab
  echo "${COMPREPLY[*]}"
)

@test "the shells complete every command, flag and choice" {
  local flag
  equal "$(offered octab '')" "$(commands | xargs) --help --version"
  equal "$(offered octab run --ver)" --verify
  equal "$(offered octab run job.yaml --verify '')" "none invariants rare sample full"
  equal "$(offered octab about 0.6 --keep w)" window
  equal "$(offered octab-verify table --level f)" full
  equal "$(offered octab-study sa)" saltus
  for flag in $(octab run --help | grep -o '^  --[a-z-]*'); do
    grep -qF -- "'${flag}[" "$OCTAB_BUILD/completions/_octab"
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

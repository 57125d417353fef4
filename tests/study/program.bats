#!/usr/bin/env bats
load study

@test "the example in each study's help runs" {
  for study in genus sylver saltus lasker; do
    read -ra example < <(octab-study "$study" --help | tail -n 1)
    equal "${example[*]:0:2}" "octab-study $study"
    "${example[@]}" >/dev/null
  done
}

@test "the examples in the manual print what it shows" {
  # Each block has commands, then lines of their output; ... stands for lines left out.
  local line shown=0 printed
  while IFS= read -r line; do
    if [[ $line == '$ '* ]]; then
      read -ra example <<<"${line#$ }"
      printed=$("${example[@]}")
    elif [[ $line && $line != ... && $line != '```'* ]]; then
      contains $'\n'"$printed"$'\n' $'\n'"$line"$'\n'
      shown=$((shown + 1))
    fi
  done < <(sed -n '/^...console$/,/^`\{3\}$/p' "$ROOT/docs/studies.md")
  ((shown > 20))
}

@test "a closed pipe ends a listing quietly, and a full disk does not" {
  equal "$({ octab-study lasker --splits 1 --heaps 20000 | head -n 1 >/dev/null; } 2>&1)" ""
  refuses 3 'cannot write' bash -c 'octab-study sylver --genus 5 >/dev/full'
}

@test "the engine does not include the studies" {
  run -1 grep -rl --exclude-dir=study '"study/' "$ROOT/src"
}

load ../cli/common

@test "run fails unless the exit status is the one expected" {
  for wrong in "-1 true" "-0 false" "! true"; do
    # shellcheck disable=SC2086 # two words
    if run $wrong; then return 1; fi
  done
  run -3 --separate-stderr sh -c 'echo a; echo b; echo c >&2; exit 3'
  # shellcheck disable=SC2154 # run sets stderr
  equal "$status ${lines[1]} $stderr" "3 b c"
}

# The expected values in these tests were computed by a separate program, from the definitions.
load ../cli/common

# ask STUDY ARGUMENT...: keeps the answer for `gives`.
ask() {
  octab-study "$@" --json >answer.json
}

# gives FILTER EXPECTED: the filter's results, with arrays flattened, as one line of words.
gives() {
  equal "$(jq --raw-output "[$1] | flatten | map(tostring) | join(\" \")" answer.json)" "$2"
}

# says PART STUDY ARGUMENT...: the text has PART, once runs of blanks are made single.
says() {
  local text
  text=$(octab-study "${@:2}") && contains "$(tr -s ' \n' ' ' <<<"$text")" "$1"
}

# refused PART STUDY ARGUMENT...
refused() {
  refuses 2 "$1" octab-study "${@:2}"
}

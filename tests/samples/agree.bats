#!/usr/bin/env bats
# Gives each input of readings.tsv to the engine and to the verifier.  README.md has the rules.
# A function engine_KIND or verifier_KIND prints how that program read its argument.

export OCTAB_BUILD=${OCTAB_BUILD:-$BATS_TEST_DIRNAME/../../build}
export PATH=$OCTAB_BUILD:$PATH
KAYLES=$BATS_TEST_DIRNAME/tables/kayles.u16

setup() {
  scratch=$(mktemp -d)
  cd "$scratch" || return
}

teardown() {
  rm -rf "$scratch"
}

# try COMMAND...: leaves what it said in $said.  If it does not pass, prints how it ended.
try() {
  local status=0
  said=$("$@" 2>&1 </dev/null) || status=$?
  ((status != 0)) || return 0
  if ((status == 1)); then
    echo failed
  elif [[ $said =~ input\.[a-z0-9]+:([0-9]+): ]]; then
    echo "line ${BASH_REMATCH[1]}"
  elif ((status == 2)); then
    echo refused
  fi
  return 1
}

# key NAME: the first number or text under that key in $said.
key() {
  [[ $said =~ \"$1\":[[:space:]\"[]*([^]\",[:space:]]+) ]] && echo "${BASH_REMATCH[1]}"
}

verify() {
  try octab-verify --threads 1 --published none --game 0.77 --format u16 --json "$@"
}

engine_count() { try octab move --json 0.77 "$1" && key heaps; }
verifier_count() { verify "$KAYLES" --seed "$1" && key seed; }

engine_size() { try octab run --list --game 0.77 --heaps 1 --memory "$1" && echo taken; }
verifier_size() { verify "$KAYLES" --memory "$1" && echo taken; }

engine_game() { try octab run --list --heaps 1 --game "$1" && echo "$said"; }
verifier_game() { verify "$KAYLES" --level invariants --game "$1" && key game; }

engine_table() {
  rm -rf checkpoints
  try octab import 0.77 "$1" --format "${1##*.}" &&
    octab export checkpoints/0.77 --format u16 2>/dev/null | cmp -s - "$KAYLES" && echo kayles
}
verifier_table() {
  verify "$1" --format "${1##*.}" --level full && [[ $(key heaps) == 12 ]] && echo kayles
}

engine_catalogue() {
  rm -rf checkpoints results
  try octab run --game 0.77 --heaps 12 --threads 1 --verify none --published "$1" &&
    [[ $said == *"1 published row"* ]] && echo passed
}
verifier_catalogue() {
  verify "$KAYLES" --published "$1" && [[ $said == *"1 published row"* ]] && echo passed
}

# compare KIND INPUT READING [LABEL]
compare() {
  local program got
  for program in engine verifier; do
    got=$("${program}_$1" "$2") || true
    [[ $got == "$3" || ($3 == refused && $got == line*) ]] ||
      echo "the $program reads $1 '${4:-$2}' as '$got', not '$3'"
  done
}

save() {
  case $1 in
  unix) cat ;;
  windows) printf '\xef\xbb\xbf' && LC_ALL=C sed 's/$/\r/' | head -c -2 ;;
  mac) tr '\n' '\r' ;;
  utf-16*) save windows | iconv -f utf-8 -t "$1" ;;
  esac
}

# agree KIND: a text file is read as it is, and saved in one more way; its name picks which.
agree() (
  trap - DEBUG # with which bats would take longer than the programs do
  local kind input reading way file rows=0 ways=(mac windows utf-16le utf-16be)
  while IFS=$'\t' read -r kind input reading; do
    [[ $kind == "$1" ]] || continue
    rows=$((rows + 1))
    file=$BATS_TEST_DIRNAME/${kind}s/$input
    if [[ $kind != table && $kind != catalogue ]]; then
      compare "$kind" "$input" "$reading"
      continue
    fi
    for way in unix "${ways[${#input} % 4]}"; do
      [[ $way == unix || $input != *.u16* ]] || continue
      [[ $way == unix || $input != latin-1.* ]] || way=mac
      save "$way" <"$file" >"input.${input##*.}"
      compare "$kind" "input.${input##*.}" "$reading" "$input, $way"
    done
  done <"$BATS_TEST_DIRNAME/readings.tsv" >disagreements
  cat disagreements
  [[ $rows != 0 && ! -s disagreements ]]
)

@test "counts" { agree count; }
@test "sizes" { agree size; }
@test "games" { agree game; }
@test "tables" { agree table; }
@test "catalogues" {
  cp "$BATS_TEST_DIRNAME"/catalogues/{histogram.csv,rare.txt} .
  agree catalogue
}

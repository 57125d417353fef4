# What the tests use of later versions of bats, for Ubuntu 22.04's 1.2.1.  Every version runs this.
export BATS_FILE_TMPDIR=${BATS_FILE_TMPDIR:-$BATS_RUN_TMPDIR/file-${BATS_TEST_FILENAME//\//_}}
mkdir -p "$BATS_FILE_TMPDIR"

# Gives the test an empty folder, BATS_TEST_TMPDIR, and goes there.
enter_test_folder() {
  BATS_TEST_TMPDIR=$(mktemp -d "$BATS_RUN_TMPDIR/test-XXXXXX") && cd "$BATS_TEST_TMPDIR" || return
}

# run [-STATUS | !] [--separate-stderr] COMMAND...: sets status, output, lines and stderr.
# shellcheck disable=SC2034 # the tests read them
run() {
  local run_expects='' run_errors=''
  [[ $1 != -[0-9]* && $1 != '!' ]] || { run_expects=${1#-} && shift; }
  [[ $1 != --separate-stderr ]] || { run_errors=$(mktemp -p "$BATS_RUN_TMPDIR") && shift; }
  status=0 stderr=''
  output=$(if [[ $run_errors ]]; then "$@" 2>"$run_errors"; else "$@" 2>&1; fi) || status=$?
  [[ -z $run_errors ]] || stderr=$(<"$run_errors")
  IFS=$'\n' read -d '' -r -a lines <<<"$output" || true
  # bats shows this only if the test fails.
  printf '%.200s: exit %d\n%.2000s\n%.2000s\n' "$*" "$status" "$output" "$stderr"
  case $run_expects in
  '!') ((status != 0)) ;;
  *) ((status == ${run_expects:-status})) ;;
  esac
}

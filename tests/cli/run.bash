# Shared by the tests of `octab run`: `load run`.
# shellcheck source=common.bash
source "${BASH_SOURCE[0]%/*}/common.bash"

# Each test has its own folder, and one thread is enough unless it says otherwise.
export OMP_NUM_THREADS=1

# unchecked FLAG...: a run with no gate and no verification.
unchecked() {
  octab run --published none --verify none "$@"
}

# summary GAME FILTER
summary() {
  jq --compact-output "$2" "results/$1/summary.json"
}

# checks GAME: its checks in the order they ran, as "gate 512 passed, ...".
checks() {
  jq --raw-output '[.checks[] | "\(.check) \(.heaps) \(.result)"] | join(", ")' \
    "results/$1/checks.json"
}

# stored GAME: the number of heaps in its table.
stored() {
  octab status "checkpoints/$1" --json | jq '.[0].heaps'
}

# same_results GAME FOLDER: the results are those in FOLDER, byte for byte.
same_results() {
  cmp "results/$1/summary.json" "$2/$1/summary.json"
  cmp "results/$1/rare.csv" "$2/$1/rare.csv"
}

# import_with_fault GAME HEAPS HEAP: stores a table in which that one heap has the wrong value.
import_with_fault() {
  octab values "$1" --heaps "$2" | awk -v heap="$3" '$1 == heap { $2 += 1 } 1' >faulty.txt
  octab import "$1" faulty.txt --format bfile
}

# stand_in SCRIPT: makes bin/octab, whose verifier is that script.  $REAL is the true one.
stand_in() {
  mkdir -p bin
  cp "$OCTAB_BUILD/octab" "$OCTAB_BUILD/published.yaml" bin/
  printf '#!/usr/bin/env bash\nREAL=%q\n%s\n' "$OCTAB_BUILD/octab-verify" "$1" >bin/octab-verify
  chmod +x bin/octab-verify
}

# await COMMAND...: waits until it succeeds, for a minute at most.
await() {
  for _ in $(seq 3000); do
    "$@" 2>/dev/null && return
    sleep 0.02
  done
  return 1
}

# ends_with STATUS PID
ends_with() {
  local actual=0
  wait "$2" || actual=$?
  equal "$actual" "$1"
}

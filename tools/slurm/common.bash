# Shared by the two scripts that submit jobs.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

# Prints the script's opening comment.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# operands COUNT "$@": answers --help, and refuses a command that does not start with COUNT operands.
operands() {
  local count=$1
  shift
  case ${1:-} in -h | --help) usage && exit ;; esac
  if (($# < count)) || [[ " ${*:1:count}" == *" -"* ]]; then
    usage >&2
    exit 2
  fi
}

# program NAME: its full path, from PATH or else from the checkout's build.
program() {
  local path
  path=$(PATH=$PATH:$here/../../build command -v "$1") || {
    echo "$1 is not on PATH; run make, or make install" >&2
    exit 3
  }
  realpath "$path"
}

# submit SBATCH_ARGUMENT...: prints the job's number.
submit() {
  sbatch --parsable "$@" | cut -d ';' -f 1
}

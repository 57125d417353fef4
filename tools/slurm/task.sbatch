#!/usr/bin/env bash
# Usage: sbatch task.sbatch COMMAND...
# Runs octab or octab-verify, and puts the job back in the queue whenever it stops unfinished.
# In an array, TASK at the start of the last argument stands for the task's number, and TASK+K for
# that plus K.
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -u
STOPPED=75

command=("$@")
job=$SLURM_JOB_ID
if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
  if [[ ${command[-1]} =~ ^TASK(\+[0-9]+)?(.*) ]]; then
    command[-1]=$((SLURM_ARRAY_TASK_ID + ${BASH_REMATCH[1]:-0}))${BASH_REMATCH[2]}
  fi
  # One task has the array's own number, which alone would name every task.
  job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
fi

# The shell stays, to requeue, so it must hand the signals on.
signalled='' child=''
for signal in TERM HUP USR1 USR2 XCPU; do
  # shellcheck disable=SC2064 # the signal's name is fixed now
  trap "signalled=$signal; kill -$signal \$child 2>/dev/null" $signal
done
"${command[@]}" --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" &
child=$!
if [[ $signalled ]]; then kill -TERM $child; fi

# A trapped signal cuts `wait` short.
while kill -0 $child 2>/dev/null; do wait $child; done
wait $child
status=$?

# A signal that came before the program had its handlers killed it, with nothing lost.
if [[ $signalled ]] && ((status == 128 + $(kill -l TERM) || status == 128 + $(kill -l "$signalled"))); then
  status=$STOPPED
fi

# A job that its owner cancelled is in none of these states, and must stay cancelled.
if ((status == STOPPED)) &&
  [[ $(scontrol show job "$job") =~ JobState=RUNNING|Reason=TimeLimit|PreemptTime=[0-9] ]]; then
  echo "job $job goes back in the queue" >&2
  scontrol requeue "$job"
fi
exit $status

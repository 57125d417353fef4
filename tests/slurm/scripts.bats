# The scripts, against stand-ins for Slurm's commands.  suite/ runs them on a real cluster.
load ../cli/common

SCRIPTS=$ROOT/tools/slurm

# sbatch runs an array's tasks at once, in order, and refuses one past MaxArraySize.
setup() {
  common_setup
  mkdir bin && PATH=$PWD/bin:$PATH
  printf '#!/bin/sh\necho "MaxArraySize            = 3"\n' >bin/scontrol
  cat >bin/sbatch <<'END'
#!/usr/bin/env bash
echo "$*" >>submitted
while [[ $1 != */task.sbatch ]]; do
  [[ $1 != --array ]] || array=$2
  shift
done
((${array#*-} < 3)) || exit 1
job=$(wc -l <submitted)
for task in $(seq "${array%-*}" "${array#*-}"); do
  SLURM_JOB_ID=$job SLURM_ARRAY_JOB_ID=$job SLURM_ARRAY_TASK_ID=$task "$@" >>log 2>&1
  echo -n "$? " >>statuses
done
echo "$job;cluster"
END
  chmod +x bin/*
}

@test "a campaign with more jobs than an array may have goes in several, whatever its name" {
  { echo jobs: && printf '  - {game: 0.%s, heaps: 300}\n' 77 137 07 4 17; } >'games - copy.yaml'
  equal "$("$SCRIPTS/campaign" 'games - copy.yaml' | xargs)" "1 2 3"
  equal "$(cat statuses; echo results/*)" \
    "0 0 0 0 0 results/0.07 results/0.137 results/0.17 results/0.4 results/0.77"
  equal "$("$SCRIPTS/campaign" 'games - copy.yaml' --array 2)" 4
  refuses 2 "Usage: campaign" "$SCRIPTS/campaign" --time 5
  refuses 2 "Usage: verify" "$SCRIPTS/verify" table
}

@test "shards in several arrays cover a table, and the last job waits for them all" {
  octab run --game 0.6 --heaps 3000 --checkpoints 'my - tables'
  equal "$("$SCRIPTS/verify" 'my - tables/0.6' 3 | xargs)" "1 2 3"
  equal "$(cat statuses)" "0 0 0 0 "
  contains "$(tail -n 1 submitted)" "afterany:1:2 "
}

@test "shards check the legs of a certificate, and write nothing in it" {
  cp -r "$ROOT/tests/store/version-2/certificate" .
  "$SCRIPTS/verify" certificate 2
  equal "$(cat statuses)" "0 0 0 "
  diff -r certificate "$ROOT/tests/store/version-2/certificate"
  octab-verify certificate --cover receipts/0.45
}

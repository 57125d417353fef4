# The programs for aarch64, under QEMU, against those for this machine.  `make check-arm` runs this.
load ../../cli/common

setup() {
  common_setup
  # octab starts the verifier that lies beside it, and that needs the emulator too.
  mkdir arm
  cp "$OCTAB_ARM_BUILD/octab" "$OCTAB_BUILD"/{published.yaml,computed.csv} arm
  printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$@"\n' "$OCTAB_ARM_BUILD/octab-verify" >arm/octab-verify
  chmod +x arm/octab-verify
}

@test "a game of each regime has the same digest as here, and each side verifies the other's table" {
  while read -r game heaps; do
    octab run --game "$game" --heaps "$heaps" --verify none --published none
    qemu-aarch64 arm/octab run --game "$game" --heaps "$heaps" --published none --verify none \
      --checkpoints arm/tables --results arm/results
    jq --exit-status '.digest | length == 32' "arm/results/$game/summary.json"
    cmp {.,arm}/results/"$game"/summary.json
    equal "$(jq -r .kernel "arm/results/$game/checks.json")" neon
    octab-verify "arm/tables/$game" --level sample
    arm/octab-verify "checkpoints/$game" --level invariants --published none
  done <<END
0.167 2200000
0.6 200000
0.007 30000
0.06 20000
END
}

@test "the main job runs, with its gates and a full check" {
  qemu-aarch64 arm/octab run "$ROOT/config/demo.yaml" --heaps 9000 --verify full \
    --checkpoints tables --results results
}

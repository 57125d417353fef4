# The known answers on aarch64, under QEMU.  `make check-arm` runs this.
load ../../cli/common

@test "self-test passes with NEON" {
  run -0 qemu-aarch64 "$OCTAB_ARM_BUILD/octab" self-test
  contains "$output" "neon      passed"
}

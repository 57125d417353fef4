/* Linked into a copy of octab, so that self-test has a fault to find: heap 100 comes out wrong. */
#include "kernel/kernel.h"

__typeof__(kernel_compute) __real_kernel_compute, __wrap_kernel_compute;

bool __wrap_kernel_compute(const struct game *game, struct kernel_settings settings, uint64_t heaps,
                           uint16_t *values, struct failure *failure) {
  bool done = __real_kernel_compute(game, settings, heaps, values, failure);
  if (heaps > 100) values[100] ^= 1;
  return done;
}

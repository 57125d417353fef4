/* Linked into a copy of octab, so that self-test and bench have faults to find. */
#include <stdlib.h>

#include "kernel/kernel.h"

__typeof__(kernel_compute) __real_kernel_compute, __wrap_kernel_compute;

/* Spoils the last value of the call that WRONG_CALL numbers, and takes the quickest way there. */
bool __wrap_kernel_compute(const struct game *game, struct kernel_settings settings, uint64_t heaps,
                           uint16_t *values, struct failure *failure) {
  static unsigned calls;
  const char *wrong = getenv("WRONG_CALL");
  settings.isa = ISA_AUTO;
  bool done = __real_kernel_compute(game, settings, heaps, values, failure);
  if (calls++ == (wrong ? strtoul(wrong, NULL, 10) : 0)) values[heaps - 1] ^= 2;
  return done;
}

__typeof__(kernel_source) __real_kernel_source, __wrap_kernel_source;

static bool read_wrongly(void *kernel, uint64_t from, uint64_t to, uint16_t *values,
                         struct failure *failure) {
  struct source source = __real_kernel_source(kernel);
  bool done = source.read(source.context, from, to, values, failure);
  if (from <= 1000 && 1000 < to) values[1000 - from] ^= 1;
  return done;
}

struct source __wrap_kernel_source(struct kernel *kernel) {
  return (struct source){read_wrongly, kernel};
}

#include "vectors/dispatch.h"

#include <stdlib.h>
#include <string.h>

#include "base/verdict.h"
#include "vectors/avx2.h"
#include "vectors/avx512.h"
#include "vectors/plain.h"

Vectors vectors;

const Vectors *usable_vectors(size_t index) {
#ifdef __x86_64__
  bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
              __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
  if (index == 1 && avx2) return &avx2_vectors;
  if (index == 2 && avx512) return &avx512_vectors;
#endif
  return index == 0 ? &plain_vectors : NULL;
}

void choose_vectors(void) {
  const char *name = getenv("OCTAB_VERIFY_VECTORS");
  for (size_t i = 0; usable_vectors(i); i++)
    if (!name || !*name || strcmp(name, usable_vectors(i)->name) == 0) vectors = *usable_vectors(i);
  if (!vectors.name)
    finish(USAGE,
           "OCTAB_VERIFY_VECTORS is plain, or avx2 or avx512 if this processor has it, not '%s'.",
           name);
}

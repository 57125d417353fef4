/* Which primitives this processor can run. */
#include "kernel/isa/primitives.h"
#include "kernel/kernel.h"

const char *isa_name(enum instruction_set isa) {
  static const char *const names[ISA_COUNT] = {"auto", "portable", "avx2", "avx512"};
  return names[isa];
}

bool isa_supported(enum instruction_set isa) {
#ifdef __x86_64__
  if (isa == ISA_AVX2) return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  if (isa == ISA_AVX512) return __builtin_cpu_supports("avx512bw");
#endif
  return isa == ISA_AUTO || isa == ISA_PORTABLE;
}

enum instruction_set isa_best(void) {
  if (isa_supported(ISA_AVX512)) return ISA_AVX512;
  return isa_supported(ISA_AVX2) ? ISA_AVX2 : ISA_PORTABLE;
}

const struct primitives *primitives_for(enum instruction_set isa) {
  if (isa == ISA_AUTO) isa = isa_best();
#ifdef __x86_64__
  if (isa == ISA_AVX2) return &avx2_primitives;
  if (isa == ISA_AVX512) return &avx512_primitives;
#endif
  return &portable_primitives;
}

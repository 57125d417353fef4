#include "kernel/isa/isa.h"

#include "kernel/isa/avx2.h"
#include "kernel/isa/avx512.h"
#include "kernel/isa/portable.h"
#include "kernel/isa/x86.h"

const char *isa_name(enum instruction_set isa) {
  static const char *const names[ISA_COUNT] = {"auto", "portable", "avx2", "avx512"};
  return names[isa];
}

bool isa_supported(enum instruction_set isa) {
#ifdef OCTAB_X86
  if (isa == ISA_AVX2) return HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
  if (isa == ISA_AVX512) return isa_supported(ISA_AVX2) && HAS("avx512f") && HAS("avx512bw");
#endif
  return isa == ISA_AUTO || isa == ISA_PORTABLE;
}

enum instruction_set isa_best(void) {
  if (isa_supported(ISA_AVX512)) return ISA_AVX512;
  return isa_supported(ISA_AVX2) ? ISA_AVX2 : ISA_PORTABLE;
}

const struct primitives *isa_primitives(enum instruction_set isa) {
  if (isa == ISA_AUTO) isa = isa_best();
#ifdef OCTAB_X86
  if (isa == ISA_AVX2) return &avx2_primitives;
  if (isa == ISA_AVX512) return &avx512_primitives;
#endif
  return &portable_primitives;
}

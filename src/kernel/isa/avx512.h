/* Defined only where x86.h defines OCTAB_X86. */
#ifndef OCTAB_AVX512_H
#define OCTAB_AVX512_H

#include "kernel/isa/primitives.h"

extern const struct primitives avx512_primitives;

#endif

/* Defined only where x86.h defines OCTAB_X86. */
#ifndef OCTAB_AVX2_H
#define OCTAB_AVX2_H

#include "kernel/isa/primitives.h"

extern const struct primitives avx2_primitives;

#endif

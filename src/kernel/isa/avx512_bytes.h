/* The primitives on labels in two bytes, for processors with GFNI, VBMI and VBMI2. */
#ifndef OCTAB_AVX512_BYTES_H
#define OCTAB_AVX512_BYTES_H

#include "kernel/isa/primitives.h"

extern const struct byte_loops avx512_byte_loops;

#endif

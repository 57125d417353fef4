/* Defined only where x86.h defines OCTAB_X86. */
#ifndef OCTAB_AVX512_H
#define OCTAB_AVX512_H

#include "kernel/isa/primitives.h"

extern const struct primitives avx512_primitives;

/* The primitive `mark` for processors without GFNI.  The tests call it on any processor. */
void avx512_mark_without_gfni(struct rows rows, const uint16_t *remainder, struct sets sets);

#endif

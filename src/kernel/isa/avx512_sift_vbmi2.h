/* The same as avx512_sift(), for processors with VBMI2. */
#ifndef OCTAB_AVX512_SIFT_VBMI2_H
#define OCTAB_AVX512_SIFT_VBMI2_H

#include "kernel/isa/rows.h"

void avx512_sift_vbmi2(struct rows rows, const uint16_t *rest, struct sets sets);

#endif

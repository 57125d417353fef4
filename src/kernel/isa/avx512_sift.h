/* Marks sets whose bound is at most WIDEST_SIFTED. */
#ifndef OCTAB_AVX512_SIFT_H
#define OCTAB_AVX512_SIFT_H

#include "kernel/isa/rows.h"

void avx512_sift(struct rows rows, const uint16_t *rest, struct sets sets);

#endif

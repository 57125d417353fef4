/* Marks sets of any bound, at a cost that grows with it. */
#ifndef OCTAB_AVX2_SIFT_H
#define OCTAB_AVX2_SIFT_H

#include "kernel/isa/rows.h"

void avx2_sift(struct rows rows, const uint16_t *rest, struct sets sets);

#endif

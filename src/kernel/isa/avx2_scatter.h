/* Marks sets whose bound is at most SCATTER_BOUND. */
#ifndef OCTAB_AVX2_SCATTER_H
#define OCTAB_AVX2_SCATTER_H

#include "kernel/isa/rows.h"

enum { SCATTER_BOUND = 1024 };

void avx2_scatter(struct rows rows, const uint16_t *remainder, struct sets sets);

#endif

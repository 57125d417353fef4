/* The primitive `mark`, for sets of any bound. */
#ifndef OCTAB_AVX2_MARK_H
#define OCTAB_AVX2_MARK_H

#include "kernel/isa/rows.h"

void avx2_mark(struct rows rows, const uint16_t *rest, struct sets sets);

#endif

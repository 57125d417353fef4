/* The primitive `mark`, for processors with GFNI and VBMI. */
#ifndef OCTAB_AVX512_PRODUCTS_H
#define OCTAB_AVX512_PRODUCTS_H

#include "kernel/isa/rows.h"

bool avx512_has_products(void);
void avx512_mark_by_products(struct rows rows, const uint16_t *remainder, struct sets sets);

#endif

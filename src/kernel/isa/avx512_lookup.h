/* Marks sets whose bound is at most WIDEST_LOOKED_UP. */
#ifndef OCTAB_AVX512_LOOKUP_H
#define OCTAB_AVX512_LOOKUP_H

#include "kernel/isa/rows.h"

void avx512_lookup(struct rows rows, const uint16_t *remainder, struct sets sets);

/* The primitive `lacking`. */
void avx512_lacking(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                    uint64_t *lacked);

#endif

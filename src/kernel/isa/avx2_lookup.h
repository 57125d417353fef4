/* Marks sets of any bound, at a cost that grows with it. */
#ifndef OCTAB_AVX2_LOOKUP_H
#define OCTAB_AVX2_LOOKUP_H

#include "kernel/isa/rows.h"

void avx2_lookup(struct rows rows, const uint16_t *remainder, struct sets sets);

/* The primitive `lacking`. */
void avx2_lacking(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                  uint64_t *lacked);

#endif

/* For processors with VBMI2, which can compress a register into a list. */
#ifndef OCTAB_AVX512_VBMI2_H
#define OCTAB_AVX512_VBMI2_H

#include "kernel/isa/rows.h"

/* The same as avx512_lookup(), and as the primitive `list_bits`. */
void avx512_lookup_vbmi2(struct rows rows, const uint16_t *remainder, struct sets sets);
size_t avx512_list_bits_vbmi2(const uint64_t *bits, size_t words, uint16_t *list);

#endif

/* What the files of AVX-512 primitives share. */
#ifndef OCTAB_AVX512_H
#define OCTAB_AVX512_H

#include <immintrin.h>

#include "kernel/isa/primitives.h"

#define AVX512 __attribute__((target("avx512bw")))

enum { SIFT_REGISTERS = 8, SIFT_BOUND = 512 * SIFT_REGISTERS };

/* Both mark sets whose bound is at most SIFT_BOUND. */
void avx512_sift(struct rows rows, const uint16_t *rest, struct sets sets);
void avx512_sift_vbmi2(struct rows rows, const uint16_t *rest, struct sets sets);

static INLINE AVX512 __m512i all(unsigned value) { return _mm512_set1_epi16((short)value); }

#endif

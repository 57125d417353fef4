/* What the two files of AVX2 primitives share. */
#ifndef OCTAB_AVX2_H
#define OCTAB_AVX2_H

#include <immintrin.h>

#include "kernel/primitives.h"

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define INLINE inline __attribute__((always_inline))

/* Marks sets of any bound, at a cost that grows with it. */
void avx2_sift(struct rows rows, const uint16_t *rest, struct sets sets);

static INLINE AVX2 __m256i load(const uint16_t *from) {
  return _mm256_loadu_si256((const __m256i *)from);
}

/* The byte that has just the bit of this number, for numbers under 8; 0 for 127 and -128. */
static INLINE AVX2 __m256i bit_of(__m256i numbers) {
  const long long powers = (long long)UINT64_C(0x8040201008040201);
  return _mm256_shuffle_epi8(_mm256_setr_epi64x(powers, 0, powers, 0), numbers);
}

#endif

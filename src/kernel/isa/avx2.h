/* What the files of AVX2 primitives share. */
#ifndef OCTAB_AVX2_H
#define OCTAB_AVX2_H

#include <immintrin.h>

#include "kernel/isa/primitives.h"

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* The bytes 1, 2, 4 and on to 128, from which a shuffle picks an option's bit. */
#define POWERS ((long long)UINT64_C(0x8040201008040201))

enum { SCATTER_BOUND = 1024 };

/* Marks sets whose bound is at most SCATTER_BOUND. */
void avx2_scatter(struct rows rows, const uint16_t *rest, struct sets sets);

/* Marks sets of any bound, at a cost that grows with it. */
void avx2_sift(struct rows rows, const uint16_t *rest, struct sets sets);

static INLINE AVX2 __m256i load(const uint16_t *from) {
  return _mm256_loadu_si256((const __m256i *)from);
}

#endif

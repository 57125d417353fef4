// The loops for AVX2.
#define VECTOR_BYTES 32
#include "vectors/types.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LOOP __attribute__((target("avx2,bmi,bmi2,popcnt"))) static

LOOP inline Values lesser(Values a, Values b) {
  return (Values)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

LOOP inline uint32_t zero_values(Values a) {
  __m256i zero = (__m256i)(a == 0);
  return (uint32_t)_mm_movemask_epi8(
      _mm_packs_epi16(_mm256_castsi256_si128(zero), _mm256_extracti128_si256(zero, 1)));
}

LOOP inline Bytes lesser_bytes(Bytes a, Bytes b) {
  return (Bytes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

LOOP inline uint32_t zero_bytes(Bytes a) {
  return (uint32_t)_mm256_movemask_epi8((__m256i)(a == 0));
}

LOOP inline uint32_t used_words(Words a) { return (uint32_t)_mm256_movemask_pd((__m256d)(a != 0)); }

LOOP inline Words bits_of_bytes(Words a) {
  const __m256i of_nibble =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  return (Words)_mm256_shuffle_epi8(of_nibble, (__m256i)(a & 0x0f0f0f0f0f0f0f0f)) +
         (Words)_mm256_shuffle_epi8(of_nibble, (__m256i)(a >> 4 & 0x0f0f0f0f0f0f0f0f));
}

LOOP inline Words sum_bytes(Words a) { return (Words)_mm256_sad_epu8((__m256i)a, (__m256i){0}); }

LOOP inline Indices lesser_indices(Indices a, Indices b) {
  return (Indices)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

LOOP inline Indices bit_at(Indices x) {
  return (Indices)_mm256_sllv_epi32(_mm256_set1_epi32(1), (__m256i)x);
}

LOOP inline Values eights(const uint16_t *remainder, const uint64_t *parts) {
  return (Values)_mm256_loadu2_m128i((const void *)(remainder - parts[8]),
                                     (const void *)(remainder - parts[0]));
}

LOOP inline Values zip_low(Values a, Values b) {
  return (Values)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
}

LOOP inline Values zip_high(Values a, Values b) {
  return (Values)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

#define HAS_LOOK_UP
LOOP inline Bytes sixteens(const uint8_t *bytes) {
  return (Bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

LOOP inline Bytes look_up(Bytes table, Bytes places) {
  return (Bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)places);
}

#include "vectors/loops.h"

const Vectors avx2_vectors = LOOPS("avx2", batch_find, NULL);
#endif

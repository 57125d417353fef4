// The loops for AVX-512, and one more for processors that have GFNI too.
#define VECTOR_BYTES 64
#include "vectors/types.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LOOP __attribute__((target("avx512f,avx512bw,bmi,bmi2,popcnt"))) static

LOOP inline Values lesser(Values a, Values b) {
  return (Values)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

LOOP inline uint32_t zero_values(Values a) {
  return _mm512_testn_epi16_mask((__m512i)a, (__m512i)a);
}

LOOP inline Bytes lesser_bytes(Bytes a, Bytes b) {
  return (Bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

LOOP inline uint64_t zero_bytes(Bytes a) { return _mm512_testn_epi8_mask((__m512i)a, (__m512i)a); }

LOOP inline uint32_t used_words(Words a) { return _mm512_test_epi64_mask((__m512i)a, (__m512i)a); }

LOOP inline Words bits_of_bytes(Words a) {
  const __m512i of_nibble =
      _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  return (Words)_mm512_shuffle_epi8(of_nibble, (__m512i)(a & 0x0f0f0f0f0f0f0f0f)) +
         (Words)_mm512_shuffle_epi8(of_nibble, (__m512i)(a >> 4 & 0x0f0f0f0f0f0f0f0f));
}

LOOP inline Words sum_bytes(Words a) { return (Words)_mm512_sad_epu8((__m512i)a, (__m512i){0}); }

LOOP inline Indices lesser_indices(Indices a, Indices b) {
  return (Indices)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

LOOP inline Indices bit_at(Indices x) {
  return (Indices)_mm512_sllv_epi32(_mm512_set1_epi32(1), (__m512i)x);
}

LOOP inline Values eights(const uint16_t *remainder, const uint64_t *parts) {
  __m512i all = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(remainder - parts[0])));
  all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)(remainder - parts[8])), 1);
  all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)(remainder - parts[16])), 2);
  return (Values)_mm512_inserti32x4(all, _mm_loadu_si128((const void *)(remainder - parts[24])), 3);
}

LOOP inline Values zip_low(Values a, Values b) {
  return (Values)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
}

LOOP inline Values zip_high(Values a, Values b) {
  return (Values)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
}

#define HAS_LOOK_UP
LOOP inline Bytes sixteens(const uint8_t *bytes) {
  return (Bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)bytes));
}

LOOP inline Bytes look_up(Bytes table, Bytes places) {
  return (Bytes)_mm512_shuffle_epi8((__m512i)table, (__m512i)places);
}

#include "vectors/loops.h"

#define GFNI __attribute__((target("avx512f,avx512bw,bmi,bmi2,popcnt,avx512vbmi,gfni"))) static

// A set of 64 values is an 8 by 8 matrix of bits.  One value is the product of a column for three
// of its high bits and a row for its low three, and GFNI sums eight such products in each word. The
// sum is an XOR, so two equal options cancel: a bit that is set is a true option, and no more.
//
// This takes the values from 256 * first on, in `blocks` blocks of 256.
GFNI inline __attribute__((always_inline)) void skim_blocks(const uint16_t *a, const uint16_t *b,
                                                            size_t count, uint64_t *bits,
                                                            size_t first, size_t blocks) {
  const uint64_t rising = 0x8040201008040201, falling = 0x0102040810204080;
  const __m512i up = _mm512_set1_epi64((long long)rising),
                down = _mm512_set1_epi64((long long)falling);
  __m512i sets[4][4] = {0};
  for (size_t done = 0; done < count; done += 64) {
    size_t at = MIN(done, count - 64);
    Values x = values_at(a + at) ^ values_at(b + at),
           y = values_at(a + at + 32) ^ values_at(b + at + 32);
    __m512i low = _mm512_packus_epi16((__m512i)(x & 31), (__m512i)(y & 31)), rows[4];
    __m512i high = _mm512_min_epu8(_mm512_packus_epi16((__m512i)(x >> 5), (__m512i)(y >> 5)),
                                   _mm512_set1_epi8(63));
    UNROLLED for (size_t i = 0; i < 4; i++) {
      rows[i] = _mm512_gf2p8affine_epi64_epi8(
          down, _mm512_permutexvar_epi8(low, _mm512_maskz_mov_epi64((__mmask8)(1 << i), up)), 0);
    }
    UNROLLED for (size_t k = 0; k < blocks; k++) {
      __m512i table = _mm512_maskz_mov_epi64((__mmask8)(1 << (first + k)), up);
      __m512i columns = _mm512_gf2p8affine_epi64_epi8(up, _mm512_permutexvar_epi8(high, table), 0);
      UNROLLED for (size_t i = 0; i < 4; i++) sets[k][i] |=
          _mm512_gf2p8affine_epi64_epi8(columns, rows[i], 0);
    }
  }
  // Byte j of each word of sets[k][i] belongs at byte 4 * j + i of the block.
  UNROLLED for (size_t k = 0; k < blocks; k++) {
    __m512i x =
        _mm512_unpacklo_epi8(sets[k][0], sets[k][1]) | _mm512_unpackhi_epi8(sets[k][0], sets[k][1]);
    __m512i y =
        _mm512_unpacklo_epi8(sets[k][2], sets[k][3]) | _mm512_unpackhi_epi8(sets[k][2], sets[k][3]);
    __m512i low = _mm512_unpacklo_epi16(x, y), high = _mm512_unpackhi_epi16(x, y);
    x = _mm512_shuffle_i64x2(low, high, 0x44) | _mm512_shuffle_i64x2(low, high, 0xee);
    x = _mm512_shuffle_i64x2(x, x, 0x88) | _mm512_shuffle_i64x2(x, x, 0xdd);
    __m256i *block = (__m256i *)bits + first + k;
    _mm256_storeu_si256(block, _mm256_loadu_si256(block) & ~_mm512_castsi512_si256(x));
  }
}

GFNI void skim(const uint16_t *a, const uint16_t *b, size_t count, uint64_t *bits, unsigned most) {
  for (size_t first = 0, last = most / 256; first <= last; first += 4) {
    if (last == first) skim_blocks(a, b, count, bits, first, 1);
    if (last == first + 1) skim_blocks(a, b, count, bits, first, 2);
    if (last == first + 2) skim_blocks(a, b, count, bits, first, 3);
    if (last >= first + 3) skim_blocks(a, b, count, bits, first, 4);
  }
}

const Vectors gfni_vectors = LOOPS("gfni", batch_find, skim);
const Vectors avx512_vectors = LOOPS("avx512", batch_find, NULL);
#endif

/* lookup.h with AVX2, whose shuffle looks up one chunk. */
#include "kernel/isa/avx2_lookup.h"

#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#include "kernel/isa/avx2_vectors.h"
#include "kernel/isa/lookup.h"

static INLINE AVX2 shorts bundled(const eight each[BUNDLE]) {
  return (shorts)_mm256_setr_m128i((__m128i)each[0], (__m128i)each[1]);
}

/* Each chunk but every eighth becomes its change to the next. */
static INLINE AVX2 void prepare(bytes *lacks, unsigned chunks) {
#pragma GCC unroll 16
  for (unsigned i = 1; i < chunks; i++)
    if (i % 8) lacks[i - 1] ^= lacks[i];
}

/* Bytes of up to eight chunks, by number; 0 past them.  A shuffle gives 0 for a number past 127,
 * and the numbers are raised from one shuffle to the next.  So each meets the changes from the last
 * chunk down to its own, and their XOR is that chunk. */
static INLINE AVX2 __m256i look_up(__m256i number, const bytes *changes, unsigned chunks) {
  __m256i byte = _mm256_setzero_si256();
#pragma GCC unroll 8
  for (unsigned i = 0; i < chunks; i++) {
    unsigned rise = i ? 16 : 128 - 16 * chunks;
    if (rise) number = _mm256_adds_epu8(number, _mm256_set1_epi8((char)rise));
    byte ^= _mm256_shuffle_epi8((__m256i)changes[chunks - 1 - i], number);
  }
  return byte;
}

/* An option outside the window saturates, and so has no bit. */
static INLINE AVX2 uint32_t passed(const shorts options[STEP_VECTORS], const bytes *lacks,
                                   unsigned chunks) {
  __m256i early = (__m256i)options[0], late = (__m256i)options[1];
  const __m256i place = _mm256_set1_epi16(-WINDOW | 7);
  __m256i number = _mm256_packus_epi16(_mm256_srli_epi16(early, 3), _mm256_srli_epi16(late, 3));
  __m256i byte = look_up(number, lacks, chunks < 8 ? chunks : 8);
  if (chunks > 8) byte |= look_up(number ^ _mm256_set1_epi8(-128), lacks + 8, chunks - 8);
  byte &= _mm256_shuffle_epi8(_mm256_setr_epi64x((long long)POWERS, 0, (long long)POWERS, 0),
                              _mm256_packs_epi16(early & place, late & place));
  return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(byte, _mm256_setzero_si256()));
}

static INLINE AVX2 eight picked(eight options, eight pick) {
  return (eight)_mm_shuffle_epi8((__m128i)options, (__m128i)pick);
}

AVX2 void avx2_lookup(struct rows rows, const uint16_t *remainder, struct sets sets) {
  lookup(rows, remainder, sets);
}

/* The 32-bit fields of the set at eight places.  These loads are as quick as the gather
 * instruction, which the microcode of many Intel processors slows. */
static INLINE AVX2 longs fields_at(const uint64_t *set, const uint16_t *place) {
  __m256 field[8];
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; i++) field[i] = _mm256_broadcast_ss((const float *)set + place[i]);
#pragma GCC unroll 4
  for (unsigned i = 0; i < 8; i += 2) field[i] = _mm256_blend_ps(field[i], field[i + 1], 0xaa);
  return (longs)_mm256_blend_ps(_mm256_blend_ps(field[0], field[2], 0xcc),
                                _mm256_blend_ps(field[4], field[6], 0xcc), 0xf0);
}

/* As lacking(), at a cost that does not grow with the set. */
static AVX2 void lacking_by_loads(struct runs runs, const uint64_t *set, unsigned end,
                                  uint16_t *options, uint64_t *lacked) {
  for (size_t run = 0; run < runs.count; run++, options += 64) {
    uint16_t place[64];
    for (size_t at = 0; at < 64; at += VECTOR_SHORTS) {
      shorts some =
          load_shorts(runs.small + 64 * run + at) ^ load_shorts(runs.large + 64 * run + at);
      *(shorts *)(options + at) = some;
      *(shorts *)(place + at) =
          (shorts)_mm256_min_epu16((__m256i)some, _mm256_set1_epi16((short)(end - 1))) >> 5;
    }
    /* Keeps `place` in memory.  Extracting each from a vector would be slower than loading it. */
    __asm__("" : "+m"(place));
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (unsigned at = 0; at < 64; at += 8) {
      longs some = (longs)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)(options + at)));
      /* The top bit is set where the option is under the end, and its own bit is clear. */
      longs wanted = (some - end) & ~(fields_at(set, place + at) << (~some & 31));
      bits |= (uint64_t)_mm256_movemask_ps((__m256)wanted) << at;
    }
    lacked[run] = bits;
  }
}

AVX2 void avx2_lacking(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                       uint64_t *lacked) {
  enum { WINDOW_COST = 6, LOADS_COST = 30 }; /* in chunks that take as long */
  unsigned cost = 0;
  for (unsigned from = 0, bound;
       end > WINDOW && cost <= LOADS_COST && (bound = next_window(set, &from, end)); from += WINDOW)
    cost += WINDOW_COST + (bound + CHUNK - 1) / CHUNK;
  (cost > LOADS_COST ? lacking_by_loads : lacking)(runs, set, end, options, lacked);
}
#endif

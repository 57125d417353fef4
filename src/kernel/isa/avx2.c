/* The primitives with AVX2. */
#include "kernel/isa/avx2.h"

#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#include "kernel/isa/avx2_lookup.h"
#include "kernel/isa/avx2_scatter.h"
#include "kernel/isa/avx2_vectors.h"
#include "kernel/isa/bytewise.h"
#include "kernel/isa/filters.h"
#include "kernel/isa/generate.h"
#include "kernel/isa/lists.h"
#include "kernel/isa/planes.h"
#include "kernel/isa/portable.h"
#include "kernel/isa/portable_mark.h"
#include "kernel/isa/wide.h"

/* Looks each byte up among 16, by its low nibble; 0 where its top bit is set. */
static INLINE AVX2 bytes look_up(bytes table, bytes some) {
  return (bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)some);
}

static INLINE AVX2 bytes one_hot(bytes nibbles, unsigned half) {
  return look_up((bytes)(half ? (words){0, POWERS, 0, POWERS} : (words){POWERS, 0, POWERS, 0}),
                 nibbles);
}

static INLINE AVX2 bytes equal(bytes some, unsigned value) {
  return (bytes)(some == (uint8_t)value);
}

static INLINE AVX2 bytes is_group(bytes some, unsigned value) { return equal(some, value); }

static INLINE AVX2 bytes packed(shorts one, shorts other) {
  return (bytes)_mm256_packus_epi16((__m256i)one, (__m256i)other);
}

static INLINE AVX2 void zip(bytes one, bytes other, bytes both[2]) {
  __m256i low = _mm256_unpacklo_epi8((__m256i)one, (__m256i)other),
          high = _mm256_unpackhi_epi8((__m256i)one, (__m256i)other);
  both[0] = (bytes)_mm256_permute2x128_si256(low, high, 0x20);
  both[1] = (bytes)_mm256_permute2x128_si256(low, high, 0x31);
}

static INLINE AVX2 words slide(words one, words next) {
  return (words)_mm256_permute4x64_epi64(_mm256_blend_epi32((__m256i)one, (__m256i)next, 3), 0x39);
}

static INLINE AVX2 uint64_t bit_of_each(bytes some, unsigned bit) {
  return top_bits((bytes)((shorts)some << (7 - bit)));
}

static INLINE AVX2 bytes narrow(const uint16_t *labels, uint16_t first) {
  __m256i half[2];
  for (unsigned i = 0; i < 2; i++)
    half[i] = _mm256_min_epu16((__m256i)(load_shorts(labels + i * VECTOR_SHORTS) - first),
                               _mm256_set1_epi16(NO_INDEX));
  return (bytes)_mm256_permute4x64_epi64(_mm256_packus_epi16(half[0], half[1]), 0xd8);
}

static INLINE AVX2 uint64_t passes(bytes hashes, bytes low, bytes high) {
  bytes bit = look_up((bytes)((words){0} + POWERS), (bytes)((shorts)hashes >> 4) & 15);
  return top_bits((bytes)(((look_up(low, hashes) | look_up(high, hashes ^ 0x80)) & bit) == bit));
}

static INLINE AVX2 uint64_t either(bytes some, bytes one, bytes other) {
  return top_bits((bytes)((some == one) | (some == other)));
}

static INLINE AVX2 bytes reversed(bytes some) {
  return (bytes)_mm256_permute4x64_epi64((__m256i)look_up(some, repeat(FALLING)), 0x4e);
}

/* Which of the 16 splits from `at` on give the label. */
static INLINE AVX2 __m256i hits(const uint16_t *up, const uint16_t *down, size_t at,
                                __m256i label) {
  const __m256i falling = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1));
  __m256i small =
      _mm256_shuffle_epi8(_mm256_permute4x64_epi64((__m256i)load_shorts(up + at), 0x4e), falling);
  return _mm256_cmpeq_epi16(small ^ label, (__m256i)load_shorts(down - at - 15));
}

static AVX2 size_t find(const uint16_t *up, const uint16_t *down, size_t count, uint16_t label) {
  if (count < 32) return portable_find(up, down, count, label);
  __m256i wanted = _mm256_set1_epi16((short)label);
  for (size_t at = 0; at + 32 < count; at += 32)
    if (_mm256_movemask_epi8(hits(up, down, at, wanted) | hits(up, down, at + 16, wanted)))
      return at;
  __m256i last = hits(up, down, count - 32, wanted) | hits(up, down, count - 16, wanted);
  return _mm256_movemask_epi8(last) ? count - 1 : count;
}

/* Looking up is the cheapest way once a set has most of what the rows give.  So the first rows of a
 * new set are marked bytewise if it is narrow, and by scattering if not.  The sets are taken for
 * new if their first word is empty; a wrong guess costs only time. */
static void mark(struct rows rows, const uint16_t *remainder, struct sets sets) {
  enum { ALL_BYTEWISE = 160, BEGUN_BYTEWISE = 368, MOST_LOOKED_UP = 6144 };
  size_t count = 0;
  if (sets.bound <= ALL_BYTEWISE || (sets.bound <= BEGUN_BYTEWISE && rows.count < 6 * sets.bound))
    count = SIZE_MAX;
  else if (sets.bound <= SCATTER_BOUND && !sets.bits[0] && rows.count >= sets.bound / 2)
    count = (sets.bound <= BEGUN_BYTEWISE ? 3 : sets.end ? 1 : 2) * sets.bound;
  struct rows first = rows_part(rows, 0, count);
  if (first.count)
    (sets.bound <= BEGUN_BYTEWISE ? mark_bytewise : avx2_scatter)(first, remainder, sets);
  if (first.count < rows.count)
    (sets.bound <= MOST_LOOKED_UP ? avx2_lookup : portable_mark)(
        rows_part(rows, first.count, SIZE_MAX), remainder, sets);
}

const struct primitives avx2_primitives = {mark,         find,   filter_rows,  filter_run,
                                           avx2_lacking, absorb, list_bits,    missing_end,
                                           reverse,      decode, STREAM_LOOPS, NULL};
#endif

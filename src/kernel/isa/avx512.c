/* The primitives with AVX-512. */
#include "kernel/isa/avx512.h"

#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#define VECTOR_BYTES 64
#define TARGET AVX512
#include "kernel/isa/avx512_bytes.h"
#include "kernel/isa/avx512_lookup.h"
#include "kernel/isa/avx512_products.h"
#include "kernel/isa/avx512_vbmi2.h"
#include "kernel/isa/bytewise.h"
#include "kernel/isa/filters.h"
#include "kernel/isa/generate.h"
#include "kernel/isa/lists.h"
#include "kernel/isa/planes.h"
#include "kernel/isa/portable.h"
#include "kernel/isa/portable_mark.h"
#include "kernel/isa/wide.h"

/* Looks each byte up among 16, by its low nibble; 0 where its top bit is set. */
static INLINE AVX512 bytes look_up(bytes table, bytes some) {
  return (bytes)_mm512_shuffle_epi8((__m512i)table, (__m512i)some);
}

static INLINE AVX512 bytes one_hot(bytes nibbles, unsigned half) {
  return look_up((bytes)half_table(POWERS, half), nibbles);
}

/* A comparison would give a mask, which takes another instruction to widen. */
static INLINE AVX512 bytes equal(bytes some, unsigned value) {
  return look_up((bytes)half_table(UINT64_C(0xff) << value % 8 * 8, value / 8), some);
}

/* equal() needs bytes under 16.  Adding 112 takes any larger one past 127, which matches nothing.
 */
static INLINE AVX512 bytes is_group(bytes some, unsigned value) {
  return equal((bytes)_mm512_adds_epu8((__m512i)some, _mm512_set1_epi8(112)), value);
}

static INLINE AVX512 bytes packed(shorts one, shorts other) {
  return (bytes)_mm512_packus_epi16((__m512i)one, (__m512i)other);
}

static INLINE AVX512 void zip(bytes one, bytes other, bytes both[2]) {
  __m512i low = _mm512_unpacklo_epi8((__m512i)one, (__m512i)other),
          high = _mm512_unpackhi_epi8((__m512i)one, (__m512i)other);
  words order = {0, 1, 8, 9, 2, 3, 10, 11};
  both[0] = (bytes)_mm512_permutex2var_epi64(low, (__m512i)order, high);
  both[1] = (bytes)_mm512_permutex2var_epi64(low, (__m512i)(order + 4), high);
}

static INLINE AVX512 words slide(words one, words next) {
  return (words)_mm512_alignr_epi64((__m512i)next, (__m512i)one, 1);
}

static INLINE AVX512 uint64_t top_bits(bytes some) { return _mm512_movepi8_mask((__m512i)some); }

static INLINE AVX512 uint64_t bit_of_each(bytes some, unsigned bit) {
  return _mm512_test_epi8_mask((__m512i)some, _mm512_set1_epi8((char)(1 << bit)));
}

static INLINE AVX512 bytes narrow(const uint16_t *labels, uint16_t first) {
  __m512i half[2];
  for (unsigned i = 0; i < 2; i++)
    half[i] = _mm512_min_epu16((__m512i)(load_shorts(labels + i * VECTOR_SHORTS) - first),
                               _mm512_set1_epi16(NO_INDEX));
  words order = {0, 2, 4, 6, 1, 3, 5, 7};
  return (bytes)_mm512_permutexvar_epi64((__m512i)order, _mm512_packus_epi16(half[0], half[1]));
}

static INLINE AVX512 uint64_t nonzero(words some) {
  return _mm512_test_epi64_mask((__m512i)some, (__m512i)some);
}

static INLINE AVX512 uint64_t passes(bytes hashes, bytes low, bytes high) {
  bytes bit = look_up((bytes)((words){0} + POWERS), (bytes)((shorts)hashes >> 4) & 15);
  return _mm512_test_epi8_mask((__m512i)(look_up(low, hashes) | look_up(high, hashes ^ 0x80)),
                               (__m512i)bit);
}

static INLINE AVX512 uint64_t either(bytes some, bytes one, bytes other) {
  __m512i least = _mm512_min_epu8((__m512i)(some ^ one), (__m512i)(some ^ other));
  return _mm512_testn_epi8_mask(least, least);
}

static INLINE AVX512 bytes interleave(bytes one, bytes other, unsigned size, unsigned half) {
  __m512i a = (__m512i)one, b = (__m512i)other;
  if (size == 1) return (bytes)(half ? _mm512_unpackhi_epi8(a, b) : _mm512_unpacklo_epi8(a, b));
  if (size == 2) return (bytes)(half ? _mm512_unpackhi_epi16(a, b) : _mm512_unpacklo_epi16(a, b));
  if (size == 4) return (bytes)(half ? _mm512_unpackhi_epi32(a, b) : _mm512_unpacklo_epi32(a, b));
  return (bytes)(half ? _mm512_unpackhi_epi64(a, b) : _mm512_unpacklo_epi64(a, b));
}

static INLINE AVX512 bytes repeat(const uint8_t *sixteen) {
  return (bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)sixteen));
}

static INLINE AVX512 bytes reversed(bytes some) {
  __m512i quarters = (__m512i)look_up(some, repeat(FALLING));
  return (bytes)_mm512_shuffle_i32x4(quarters, quarters, 0x1b);
}

/* Those of the 32 splits from `at` on, among `among`, that do not give the label. */
static INLINE AVX512 __mmask32 misses(const uint16_t *up, const uint16_t *down, size_t at,
                                      __m512i label, __mmask32 among) {
  const __m512i falling =
      _mm512_set_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                       22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
  __m512i small = _mm512_permutexvar_epi16(falling, _mm512_loadu_si512(up + at)) ^ label;
  return _mm512_mask_cmpneq_epi16_mask(among, small, _mm512_loadu_si512(down - at - 31));
}

static AVX512 size_t find(const uint16_t *up, const uint16_t *down, size_t count, uint16_t label) {
  if (count < 32) return portable_find(up, down, count, label);
  __m512i wanted = _mm512_set1_epi16((short)label);
  size_t at = 0;
  for (; at + 128 < count; at += 128) {
    __mmask32 missed = UINT32_MAX;
    for (unsigned i = 0; i < 128; i += 32) missed = misses(up, down, at + i, wanted, missed);
    if (missed != UINT32_MAX) return at;
  }
  __mmask32 missed = misses(up, down, count - 32, wanted, UINT32_MAX);
  for (; at + 32 < count; at += 32) missed = misses(up, down, at, wanted, missed);
  return missed == UINT32_MAX ? count : count - 1;
}

/* Marks the rows after the first `count`, by looking them up if the sets are not too wide. */
static void lookup_after(struct rows rows, size_t count, const uint16_t *remainder,
                         struct sets sets) {
  if (count >= rows.count) return;
  rows = rows_part(rows, count, SIZE_MAX);
  if (sets.bound > WIDEST_LOOKED_UP)
    portable_mark(rows, remainder, sets);
  else
    (HAS("avx512vbmi2") ? avx512_lookup_vbmi2 : avx512_lookup)(rows, remainder, sets);
}

/* Narrow sets are marked bytewise, and so are the first rows of a wider set that is new.  Here and
 * in mark(), the sets are taken for new if their first word is empty. */
AVX512 void avx512_mark_without_gfni(struct rows rows, const uint16_t *remainder,
                                     struct sets sets) {
  enum { NARROW_BOUND = 320 };
  bool begins = sets.bound <= MOST_BYTEWISE && !sets.bits[0];
  size_t count = sets.bound <= NARROW_BOUND ? SIZE_MAX : begins ? 4 * sets.bound : 0;
  mark_bytewise(rows_part(rows, 0, count), remainder, sets);
  lookup_after(rows, count, remainder, sets);
}

/* Products cost less than the other ways while many options are new, and looking up does after
 * that. */
static void mark(struct rows rows, const uint16_t *remainder, struct sets sets) {
  enum { LEAST_LOSSY = 112, LEAST_EXACT = 160, MOST_UNLOOKED_UP = 400, MOST_MULTIPLIED = 8192 };
  if (!avx512_has_products() || sets.bound < (sets.lossy ? LEAST_LOSSY : LEAST_EXACT) ||
      sets.bound > MOST_MULTIPLIED) {
    avx512_mark_without_gfni(rows, remainder, sets);
    return;
  }
  bool all =
      sets.bound <= MOST_UNLOOKED_UP || sets.bound > WIDEST_LOOKED_UP || rows.count < MARK_ROWS;
  size_t count = all ? SIZE_MAX : sets.bits[0] ? 0 : 4 * sets.bound;
  avx512_mark_by_products(rows_part(rows, 0, count), remainder, sets);
  lookup_after(rows, count, remainder, sets);
}
static size_t list_any(const uint64_t *bits, size_t count, uint16_t *list) {
  return (HAS("avx512vbmi2") ? avx512_list_bits_vbmi2 : list_bits)(bits, count, list);
}

static const struct byte_loops *byte_loops(void) {
  return HAS("gfni") && HAS("avx512vbmi") && HAS("avx512vbmi2") ? &avx512_byte_loops : NULL;
}

const struct primitives avx512_primitives = {mark,           find,   filter_rows,  filter_run,
                                             avx512_lacking, absorb, list_any,     missing_end,
                                             reverse,        decode, STREAM_LOOPS, byte_loops};
#endif

/* The primitives for AVX-512.  Narrow sets are held across the lanes, 16 bits of each in a
 * register; wide ones are sifted (avx512_sift.h), or else left to the portable loop.  Every option
 * is looked at. */
#include "kernel/isa/primitives.h"

#ifdef __x86_64__
#include "kernel/isa/avx512.h"

enum { NARROW_BOUND = 256, MATCH_SLOTS = 6 };

/* The next groups of lanes want the lines that follow. */
static INLINE AVX512 __m512i load_slice(const uint16_t *slice) {
  __builtin_prefetch(slice + 3 * GROUP_LANES, 0, 2);
  return _mm512_loadu_si512(slice);
}

static INLINE AVX512 __m512i options_of(struct rows rows, size_t row, const uint16_t *rest) {
  return load_slice(rest - rows.back[row]) ^ all(rows.code[row]);
}

/* Adds the words of the sets of one group of lanes. */
static INLINE AVX512 void add_words(const __m512i *seen, unsigned words, uint64_t *bits,
                                    size_t stride) {
#pragma GCC unroll 4
  for (unsigned i = 0; i < words; i += 4) {
    __m512i four[4];
    for (unsigned j = 0; j < 4; j++) four[j] = i + j < words ? seen[i + j] : all(0);
    __m512i low[2] = {_mm512_unpacklo_epi16(four[0], four[1]),
                      _mm512_unpackhi_epi16(four[0], four[1])};
    __m512i high[2] = {_mm512_unpacklo_epi16(four[2], four[3]),
                       _mm512_unpackhi_epi16(four[2], four[3])};
    uint64_t found[4][8];
    for (unsigned half = 0; half < 2; half++) {
      _mm512_storeu_si512(found[2 * half], _mm512_unpacklo_epi32(low[half], high[half]));
      _mm512_storeu_si512(found[2 * half + 1], _mm512_unpackhi_epi32(low[half], high[half]));
    }
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < GROUP_LANES; lane++)
      bits[lane * stride + i / 4] |= found[lane / 2 % 4][lane / 8 * 2 + lane % 2];
  }
}

/* A shift by 16 or more gives 0, so each option sets its bit in its own word alone. */
static INLINE AVX512 void mark_words(struct rows rows, const uint16_t *rest, uint64_t *bits,
                                     size_t stride, unsigned words, unsigned groups) {
  __m512i seen[NARROW_BOUND / 16];
  for (unsigned i = 0; i < groups * words; i++) seen[i] = all(0);
  for (size_t row = 0; row < rows.count; row += 2) {
    size_t next = row + (row + 1 < rows.count);
#pragma GCC unroll 4
    for (unsigned group = 0; group < groups; group++) {
      const uint16_t *from = rest + group * GROUP_LANES;
      __m512i one = options_of(rows, row, from), two = options_of(rows, next, from);
#pragma GCC unroll 16
      for (unsigned i = 0; i < words; i++)
        seen[group * words + i] = _mm512_ternarylogic_epi32(
            seen[group * words + i], _mm512_sllv_epi16(all(1), one ^ all(16 * i)),
            _mm512_sllv_epi16(all(1), two ^ all(16 * i)), 0xfe);
    }
  }
#pragma GCC unroll 4
  for (unsigned group = 0; group < groups; group++)
    add_words(seen + group * words, words, bits + group * GROUP_LANES * stride, stride);
}

/* Takes as many groups of lanes at once as the registers hold. */
static INLINE AVX512 void mark_lanes(struct rows rows, const uint16_t *rest, struct sets sets,
                                     unsigned words) {
  unsigned groups = words <= 4 ? 4 : words <= 8 ? 2 : 1, lane = 0;
  for (; groups > 1 && lane + groups * GROUP_LANES <= sets.lanes; lane += groups * GROUP_LANES)
    mark_words(rows, rest + lane, sets.bits + lane * sets.stride, sets.stride, words, groups);
  for (; lane < sets.lanes; lane += GROUP_LANES)
    mark_words(rows, rest + lane, sets.bits + lane * sets.stride, sets.stride, words, 1);
}

static AVX512 void mark_narrow(struct rows rows, const uint16_t *rest, struct sets sets) {
  /* A constant count of words keeps them all in registers. */
#define WORDS(n) \
  if (sets.bound == 16 * (n)) mark_lanes(rows, rest, sets, n);
#define FOUR(n) WORDS((n) + 1) WORDS((n) + 2) WORDS((n) + 3) WORDS((n) + 4)
  FOUR(0) FOUR(4) FOUR(8) FOUR(12)
}

static AVX512 void mark(struct rows rows, const uint16_t *rest, struct sets sets) {
  if (sets.bound > SIFT_BOUND)
    portable_primitives.mark(rows, rest, sets);
  else if (sets.bound > NARROW_BOUND)
    (__builtin_cpu_supports("avx512vbmi2") ? avx512_sift_vbmi2 : avx512_sift)(rows, rest, sets);
  else
    for (size_t first = 0; first < rows.count; first += MARK_ROWS)
      mark_narrow(rows_part(rows, first, MARK_ROWS), rest, sets);
}

static INLINE AVX512 void match_slots(struct rows rows, const uint16_t *rest,
                                      struct candidates *candidates, unsigned first,
                                      unsigned slots) {
  /* A comparison takes three cycles, so a few slots keep separate masks for alternate rows. */
  unsigned chains = slots < 3 ? 2 : 1;
  __mmask32 missed[MATCH_SLOTS][2];
  for (unsigned i = 0; i < slots; i++) missed[i][0] = missed[i][1] = UINT32_MAX;
  for (size_t row = 0; row < rows.count; row += chains)
    for (unsigned chain = 0; chain < chains; chain++) {
      __m512i options = options_of(rows, row + (chain && row + 1 < rows.count), rest);
      for (unsigned i = 0; i < slots; i++)
        missed[i][chain] = _mm512_mask_cmpneq_epi16_mask(
            missed[i][chain], options, _mm512_loadu_si512(candidates->code[first + i]));
    }
  for (unsigned i = 0; i < slots; i++)
    candidates->found[first + i] |= ~(missed[i][0] & missed[i][1]);
}

static AVX512 void match(struct rows rows, const uint16_t *rest, struct candidates *candidates) {
  for (unsigned first = 0; first < candidates->slots; first += MATCH_SLOTS) {
    unsigned left = candidates->slots - first;
    if (left == 1) match_slots(rows, rest, candidates, first, 1);
    if (left == 2) match_slots(rows, rest, candidates, first, 2);
    if (left == 3) match_slots(rows, rest, candidates, first, 3);
    if (left == 4) match_slots(rows, rest, candidates, first, 4);
    if (left == 5) match_slots(rows, rest, candidates, first, 5);
    if (left >= MATCH_SLOTS) match_slots(rows, rest, candidates, first, MATCH_SLOTS);
  }
}

/* Those of the 32 splits from `at` on, among `among`, that do not give the code. */
static INLINE AVX512 __mmask32 misses(const uint16_t *up, const uint16_t *down, size_t at,
                                      __m512i code, __mmask32 among) {
  const __m512i reverse =
      _mm512_set_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                       22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
  __m512i small = _mm512_permutexvar_epi16(reverse, _mm512_loadu_si512(up + at)) ^ code;
  return _mm512_mask_cmpneq_epi16_mask(among, small, _mm512_loadu_si512(down - at - 31));
}

static AVX512 size_t find(const uint16_t *up, const uint16_t *down, size_t count, uint16_t code) {
  if (count < 32) return portable_primitives.find(up, down, count, code);
  __m512i wanted = all(code);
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

static double mark_cost(unsigned bound, double options) {
  if (bound <= NARROW_BOUND) return 0.1 + 0.003 * bound;
  unsigned pairs = (bound + 1023) / 1024;
  double each = bound <= 512 ? 0.38 : 0.32 + 0.12 * pairs;
  return bound <= SIFT_BOUND ? each + (bound < 512 ? 6 * bound : 3000) / options
                             : portable_primitives.mark_cost(bound, options);
}

const struct primitives avx512_primitives = {mark, match, find, mark_cost, 0.1, 0.035, 0.22};
#endif

/* Marking with AVX-512.  Narrow sets are held across the lanes, 16 bits of each in a
 * register; wide ones are sifted (avx512_sifting.h), or else left to the portable loop.  Every
 * option is looked at. */
#include "kernel/isa/avx512_mark.h"

#include "kernel/isa/avx512_sift.h"
#include "kernel/isa/avx512_vbmi2.h"
#include "kernel/isa/portable_mark.h"
#include "kernel/isa/x86.h"

#ifdef OCTAB_X86

enum { NARROW_BOUND = 256 };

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

AVX512 void avx512_mark(struct rows rows, const uint16_t *rest, struct sets sets) {
  if (sets.bound > WIDEST_SIFTED)
    portable_mark(rows, rest, sets);
  else if (sets.bound > NARROW_BOUND)
    (HAS("avx512vbmi2") ? avx512_sift_vbmi2 : avx512_sift)(rows, rest, sets);
  else
    for (size_t first = 0; first < rows.count; first += MARK_ROWS)
      mark_narrow(rows_part(rows, first, MARK_ROWS), rest, sets);
}
#endif

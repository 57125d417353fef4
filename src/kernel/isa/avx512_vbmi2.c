#include "kernel/isa/avx512_vbmi2.h"

#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#define LOOKUPS NEEDS("avx512f,avx512bw,avx512vbmi2,avx2,bmi,bmi2,popcnt")
#include "kernel/isa/avx512_lookups.h"

static INLINE LOOKUPS __m512i shift_down(__m512i words, __m512i counts) {
  return _mm512_shrdv_epi16(words, words, counts);
}

/* An entry is an option with its lane above it.  `spread` moves the lane up to the stride. */
static INLINE LOOKUPS void add_entry(uint64_t *bits, unsigned spread, unsigned entry) {
  bits[_pdep_u32(entry / 64, spread)] |= UINT64_C(1) << entry % 64;
}

/* Neighbours in the list often share a word, and would wait for each other; distant ones do not. */
static INLINE LOOKUPS void add_all(uint64_t *bits, unsigned spread, const uint16_t *list,
                                   size_t count) {
  enum { STREAMS = 4 };
  size_t part = count / STREAMS;
  for (size_t at = 0; at < part; at++)
    for (unsigned i = 0; i < STREAMS; i++) add_entry(bits, spread, list[at + i * part]);
  for (size_t at = STREAMS * part; at < count; at++) add_entry(bits, spread, list[at]);
}

/* Lists the options lacked, in one list for all the lanes, since a loop for each would mostly
 * mispredict its end. */
static INLINE LOOKUPS size_t lookup_many(const struct block *block, const struct lanes *lanes,
                                         unsigned registers) {
  uint16_t list[LOOKUP_LANES * LOOKUP_ROWS], *next = list;
  size_t stride = lanes->stride;
  unsigned words = stride < WIDEST_LOOKED_UP / 64 ? (unsigned)stride : WIDEST_LOOKED_UP / 64;
  for (size_t row = 0; row < block->count; row += 32) {
    __m512i options[LOOKUP_LANES];
    transpose(block, row, lanes, options);
#pragma GCC unroll 16
    for (unsigned lane = 0; lane < LOOKUP_LANES; lane++) {
      __mmask32 fresh =
          lacked(options[lane], lanes->bits + lane * stride, lanes->end[lane], registers);
      __m512i entries = options[lane] | all(lane * 64 * words);
      _mm512_storeu_si512(next, _mm512_mask_compress_epi16(entries, fresh, entries));
      next += __builtin_popcount(fresh);
    }
  }
  add_all(lanes->bits, (words - 1) | (LOOKUP_LANES - 1) * (unsigned)stride, list,
          (size_t)(next - list));
  return (size_t)(next - list);
}

static INLINE LOOKUPS size_t lookup_block(const struct block *block, const struct lanes *lanes,
                                          unsigned registers, bool many) {
  return many ? lookup_many(block, lanes, registers) : lookup_few(block, lanes, registers);
}

LOOKUPS void avx512_lookup_vbmi2(struct rows rows, const uint16_t *remainder, struct sets sets) {
  lookup(rows, remainder, sets);
}

LOOKUPS size_t avx512_list_bits_vbmi2(const uint64_t *bits, size_t words, uint16_t *list) {
  const __m512i rising = _mm512_add_epi8(
      _mm512_set1_epi64(0x0706050403020100),
      _mm512_mullo_epi32(_mm512_set_epi32(7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0, 0),
                         _mm512_set1_epi32(0x08080808)));
  uint16_t *end = list;
  for (size_t first = 0; first < words; first += 256) {
    /* The words that are not 0, listed first so that one loop's end is mispredicted, not many. */
    uint8_t open[256 + 64];
    size_t count = 0;
    for (size_t at = first; at < words && at < first + 256; at += 64) {
      uint64_t any = 0;
      for (unsigned i = 0; i < 64 && at + i < words; i += 8) {
        __m512i some = _mm512_maskz_loadu_epi64(
            (__mmask8)_bzhi_u32(255, words - at - i < 8 ? (unsigned)(words - at - i) : 8),
            bits + at + i);
        any |= (uint64_t)_mm512_test_epi64_mask(some, some) << i;
      }
      __m512i places = _mm512_add_epi8(rising, _mm512_set1_epi8((char)at));
      _mm512_storeu_si512(open + count, _mm512_mask_compress_epi8(places, any, places));
      count += (size_t)__builtin_popcountll(any);
    }
    for (size_t i = 0; i < count; i++) {
      uint64_t word = bits[first + open[i]];
      __m512i places = _mm512_mask_compress_epi8(rising, word, rising),
              base = all(64 * (unsigned)(first + open[i]));
      _mm512_storeu_si512(end, _mm512_cvtepu8_epi16(_mm512_castsi512_si256(places)) | base);
      if (__builtin_expect(__builtin_popcountll(word) > 32, 0))
        _mm512_storeu_si512(end + 32,
                            _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(places, 1)) | base);
      end += __builtin_popcountll(word);
    }
  }
  return (size_t)(end - list);
}
#endif

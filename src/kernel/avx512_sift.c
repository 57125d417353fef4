/* Marks wide sets.  A set soon has most of the options that rows give it, so the rows are turned
 * into lists for each lane, and 32 options at a time are looked up in a copy of that lane's set
 * held in registers.  Only those it lacks are added one by one.  A copy that is out of date lacks
 * more, never less, so no option is lost. */
#include "kernel/primitives.h"

#ifdef __x86_64__
#include <stdalign.h>

#include "kernel/avx512.h"

#define VBMI2 __attribute__((target("avx512bw,avx512vbmi2,bmi2,popcnt")))

enum { SIFT_ROWS = 256 };

/* Turns eight rows into eight options for each lane. */
static INLINE AVX512 void transpose(const uint64_t *back, const uint16_t *rest,
                                    uint16_t (*partners)[SIFT_ROWS], size_t place) {
  __m512i one[8], two[8];
  for (unsigned i = 0; i < 8; i++) one[i] = load_slice(rest - back[i]);
  for (unsigned i = 0; i < 4; i++) {
    two[i] = _mm512_unpacklo_epi16(one[2 * i], one[2 * i + 1]);
    two[i + 4] = _mm512_unpackhi_epi16(one[2 * i], one[2 * i + 1]);
  }
  for (unsigned i = 0; i < 4; i++) {
    one[i] = _mm512_unpacklo_epi32(two[2 * i], two[2 * i + 1]);
    one[i + 4] = _mm512_unpackhi_epi32(two[2 * i], two[2 * i + 1]);
  }
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < 8; lane++) {
    const __m512i *pair = one + (lane & 2) * 2 + lane / 4 * 2;
    __m512i eights = lane % 2 ? _mm512_unpackhi_epi64(pair[0], pair[1])
                              : _mm512_unpacklo_epi64(pair[0], pair[1]);
    _mm_store_si128((__m128i *)(partners[lane] + place), _mm512_castsi512_si128(eights));
    _mm_store_si128((__m128i *)(partners[lane + 8] + place), _mm512_extracti32x4_epi32(eights, 1));
    _mm_store_si128((__m128i *)(partners[lane + 16] + place), _mm512_extracti32x4_epi32(eights, 2));
    _mm_store_si128((__m128i *)(partners[lane + 24] + place), _mm512_extracti32x4_epi32(eights, 3));
  }
}

/* Lists, under its tag, those of one lane's options that its set lacks, and gives the end of the
 * list. Options past the bound are lowered to it, and the registers have it as present. */
static INLINE VBMI2 uint16_t *sift(const uint16_t *partners, const uint16_t *codes, size_t count,
                                   const uint64_t *set, unsigned bound, unsigned registers,
                                   __m512i tag, uint16_t *fresh) {
  __m512i missing[SIFT_REGISTERS], any = _mm512_setzero_si512();
  for (unsigned i = 0; i < registers; i++) {
    unsigned words = bound / 16 < 32 * i ? 0 : bound / 16 - 32 * i;
    __mmask32 below = words < 32 ? (UINT32_C(1) << words) - 1 : UINT32_MAX;
    __m512i lacks = ~_mm512_mask_loadu_epi16(all(UINT16_MAX), below, set + 8 * i);
    missing[i] = _mm512_shrdi_epi16(lacks, lacks, 1); /* so that an option's bit ends as the sign */
    any |= lacks;
  }
  if (!_mm512_test_epi32_mask(any, any)) return fresh;
#pragma GCC unroll 2
  for (size_t at = 0; at < count; at += 32) {
    __m512i options = _mm512_min_epu16(
        _mm512_load_si512(partners + at) ^ _mm512_loadu_si512(codes + at), all(bound));
    __m512i place = _mm512_srli_epi16(options, 4),
            word = _mm512_permutexvar_epi16(place, missing[0]);
    for (unsigned i = 1; i < registers; i++)
      word = _mm512_mask_permutexvar_epi16(word, _mm512_cmpge_epu16_mask(place, all(32 * i)), place,
                                           missing[i]);
    __mmask32 lacked = _mm512_movepi16_mask(_mm512_shrdv_epi16(word, word, options));
    options |= tag;
    _mm512_storeu_si512(fresh, _mm512_mask_compress_epi16(options, lacked, options));
    fresh += __builtin_popcount(lacked);
  }
  return fresh;
}

/* Neighbours in the list often share a word, and would wait for each other; distant ones do not. */
static INLINE VBMI2 void add_all(uint64_t *bits, const uint16_t *list, size_t count) {
  enum { STREAMS = 4 };
  size_t part = count / STREAMS;
  for (size_t at = 0; at < part; at++)
    for (unsigned i = 0; i < STREAMS; i++) set_add(bits, list[at + i * part]);
  for (size_t at = STREAMS * part; at < count; at++) set_add(bits, list[at]);
}

static INLINE VBMI2 void sift_rows(struct rows rows, const uint16_t *rest, struct sets sets,
                                   unsigned registers) {
  alignas(64) uint16_t partners[GROUP_LANES][SIFT_ROWS], codes[SIFT_ROWS];
  uint64_t back[SIFT_ROWS];
  unsigned listed = sets.stride > 32 ? 1024 / (unsigned)sets.stride : GROUP_LANES;
  /* Blocks start short, since an option that is new is listed as often as its block has it. */
  for (size_t first = 0, size = 64; first < rows.count; first += size) {
    size = first > SIFT_ROWS ? SIFT_ROWS : first > size ? first : size;
    struct rows block = rows_padded(rows_part(rows, first, size), 32, back, codes);
    size_t count = block.count;
    for (unsigned group = 0; group < sets.lanes; group += GROUP_LANES) {
      for (size_t row = 0; row < count; row += 8)
        transpose(block.back + row, rest + group, partners, row);
      /* One list serves many lanes, since a loop for each would mostly mispredict its end. */
      for (unsigned from = 0; from < GROUP_LANES; from += listed) {
        uint64_t *bits = sets.bits + (group + from) * sets.stride;
        uint16_t fresh[GROUP_LANES * SIFT_ROWS], *end = fresh;
        for (unsigned i = 0; i < listed; i++) {
          unsigned bound = sets.bound;
          if (sets.end && sets.end[group + from + i] < bound)
            bound = (sets.end[group + from + i] + 15U) / 16 * 16;
          end = sift(partners[from + i], block.code, count, bits + i * sets.stride, bound,
                     registers, all(i * 64 * (unsigned)sets.stride), end);
        }
        add_all(bits, fresh, (size_t)(end - fresh));
      }
    }
  }
}

VBMI2 void avx512_sift(struct rows rows, const uint16_t *rest, struct sets sets) {
  unsigned registers = sets.bound / 512 + 1;
  if (registers == 1) sift_rows(rows, rest, sets, 1);
  if (registers == 2) sift_rows(rows, rest, sets, 2);
  if (registers == 3) sift_rows(rows, rest, sets, 3);
  if (registers == 4) sift_rows(rows, rest, sets, 4);
  if (registers == 5 || registers == 6) sift_rows(rows, rest, sets, 6);
  if (registers > 6) sift_rows(rows, rest, sets, SIFT_REGISTERS);
}
#endif

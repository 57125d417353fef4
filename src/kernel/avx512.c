/* The primitives for AVX-512.  Narrow sets are held across the lanes, 16 bits of each in a
 * register; wide ones are left to the portable loop.  Every option is looked at. */
#include "kernel/primitives.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <stdalign.h>

#define AVX512 __attribute__((target("avx512bw")))
#define VBMI2 __attribute__((target("avx512bw,avx512vbmi2,bmi2,popcnt")))
#define INLINE inline __attribute__((always_inline))

enum { NARROW_BOUND = 256, MATCH_SLOTS = 6, SIFT_ROWS = 256 };
enum { MAX_REGISTERS = 8, SIFT_BOUND = 512 * MAX_REGISTERS };

static INLINE AVX512 __m512i all(unsigned value) { return _mm512_set1_epi16((short)value); }

/* The next groups of lanes want the lines that follow. */
static INLINE AVX512 __m512i load_slice(const uint16_t *slice) {
  __builtin_prefetch(slice + 3 * GROUP_LANES, 0, 2);
  return _mm512_loadu_si512(slice);
}

static INLINE AVX512 __m512i options_of(struct rows rows, size_t row, const uint16_t *rest) {
  return load_slice(rest - rows.back[row]) ^ all(rows.code[row]);
}

/* A shift by 16 or more gives 0, so each option sets its bit in its own word alone. */
static INLINE AVX512 void mark_words(struct rows rows, const uint16_t *rest, uint64_t *bits,
                                     size_t stride, unsigned words) {
  __m512i seen[NARROW_BOUND / 16];
  for (unsigned i = 0; i < NARROW_BOUND / 16; i++) seen[i] = _mm512_setzero_si512();
  for (size_t row = 0; row < rows.count; row += 2) {
    size_t next = row + (row + 1 < rows.count);
    __m512i one = options_of(rows, row, rest), two = options_of(rows, next, rest);
#pragma GCC unroll 16
    for (unsigned i = 0; i < words; i++)
      seen[i] = _mm512_ternarylogic_epi32(seen[i], _mm512_sllv_epi16(all(1), one ^ all(16 * i)),
                                          _mm512_sllv_epi16(all(1), two ^ all(16 * i)), 0xfe);
  }
#pragma GCC unroll 4
  for (unsigned i = 0; i < words; i += 4) {
    __m512i low[2] = {_mm512_unpacklo_epi16(seen[i], seen[i + 1]),
                      _mm512_unpackhi_epi16(seen[i], seen[i + 1])};
    __m512i high[2] = {_mm512_unpacklo_epi16(seen[i + 2], seen[i + 3]),
                       _mm512_unpackhi_epi16(seen[i + 2], seen[i + 3])};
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

static INLINE AVX512 void mark_narrow(struct rows rows, const uint16_t *rest, uint64_t *bits,
                                      struct sets sets) {
  /* A constant count of words keeps them all in registers. */
#define WORDS(n) \
  if (sets.bound == 16 * (n)) mark_words(rows, rest, bits, sets.stride, n);
#define FOUR(n) WORDS((n) + 1) WORDS((n) + 2) WORDS((n) + 3) WORDS((n) + 4)
  FOUR(0) FOUR(4) FOUR(8) FOUR(12)
}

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

/* Writes out those of one lane's options that its set lacks, and gives the end of the list. Options
 * past the bound are lowered to it, and the registers have it as present. */
static INLINE VBMI2 uint16_t *sift(const uint16_t *partners, const uint16_t *codes, size_t count,
                                   const uint64_t *set, unsigned bound, unsigned registers,
                                   __m512i tag, uint16_t *fresh) {
  __m512i missing[MAX_REGISTERS], any = _mm512_setzero_si512();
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
    struct rows block = rows_part(rows, first, size);
    size_t count = (block.count + 31) / 32 * 32;
    if (block.count < count) {
      for (size_t row = 0; row < count; row++) {
        back[row] = block.back[row < block.count ? row : 0];
        codes[row] = block.code[row < block.count ? row : 0];
      }
      block = (struct rows){back, codes, count};
    }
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

static VBMI2 void mark_wide(struct rows rows, const uint16_t *rest, struct sets sets) {
  unsigned registers = sets.bound / 512 + 1;
  if (registers == 1) sift_rows(rows, rest, sets, 1);
  if (registers == 2) sift_rows(rows, rest, sets, 2);
  if (registers == 3) sift_rows(rows, rest, sets, 3);
  if (registers == 4) sift_rows(rows, rest, sets, 4);
  if (registers == 5 || registers == 6) sift_rows(rows, rest, sets, 6);
  if (registers > 6) sift_rows(rows, rest, sets, MAX_REGISTERS);
}

static bool can_sift(unsigned bound) {
  return bound < SIFT_BOUND && __builtin_cpu_supports("avx512vbmi2");
}

static AVX512 void mark(struct rows rows, const uint16_t *rest, struct sets sets) {
  if (sets.bound > NARROW_BOUND) {
    (can_sift(sets.bound) ? mark_wide : portable_primitives.mark)(rows, rest, sets);
    return;
  }
  for (size_t first = 0; first < rows.count; first += MARK_ROWS)
    for (unsigned lane = 0; lane < sets.lanes; lane += GROUP_LANES)
      mark_narrow(rows_part(rows, first, MARK_ROWS), rest + lane, sets.bits + lane * sets.stride,
                  sets);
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
  unsigned registers = bound / 512 + 1;
  return can_sift(bound) ? 0.5 + 0.09 * registers + (bound < 512 ? 6 * bound : 3000) / options
                         : portable_primitives.mark_cost(bound, options);
}

const struct primitives avx512_primitives = {mark, match, find, mark_cost, 0.1, 0.035, 0.22};
#endif

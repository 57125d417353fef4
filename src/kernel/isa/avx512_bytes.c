/* One permutation looks 64 options up in 1,024 bits of a set.  So a label is held as two bytes. The
 * first has its bits 3 to 9, which pick a byte among those 1,024 bits.  The second has its bits 0
 * to 2, which pick a bit of that, and its bits 10 to 14, which say which 1,024 are meant.  Bit 15
 * is the top of the first. */
#include "kernel/isa/avx512_bytes.h"

#include "kernel/isa/avx512_vbmi2.h"
#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#include <stdalign.h>

#define VBMI NEEDS("avx512f,avx512bw,avx512vbmi,gfni,avx2,bmi,bmi2,popcnt")

/* A pass takes up to four parts of a set, all from one window. */
enum { PART = 1024, PART_WORDS = PART / 64, PASS_PARTS = 4, WINDOW = 8 * PART };

static INLINE VBMI __m512i each_byte(unsigned value) { return _mm512_set1_epi8((char)value); }

/* Where a bit of a label goes: 0 to 7 in the first byte, and 8 to 15 in the second. */
static unsigned place_of(unsigned bit) {
  return bit < 3 ? 8 + bit : bit < 10 ? bit - 3 : bit < 15 ? bit + 1 : 7;
}

static VBMI void divide(const uint16_t *labels, size_t count, bool reversed, unsigned top,
                        struct label_bytes bytes) {
  /* By the byte that it makes, and the byte of the label that it takes. */
  uint64_t matrix[2][2] = {0};
#pragma GCC unroll 16
  for (unsigned bit = 0; bit < 16; bit++) {
    unsigned place = place_of(bit < 15 ? bit : (unsigned)__builtin_ctz(top));
    matrix[place / 8][bit / 8] |= UINT64_C(1) << (8 * (7 - place % 8) + bit % 8);
  }
  const __m512i rising = _mm512_set_epi64(
      0x7e7c7a7876747270, 0x6e6c6a6866646260, 0x5e5c5a5856545250, 0x4e4c4a4846444240,
      0x3e3c3a3836343230, 0x2e2c2a2826242220, 0x1e1c1a1816141210, 0x0e0c0a0806040200);
  __m512i order = rising ^ each_byte(reversed ? 0x7e : 0);
  for (size_t at = 0; at < count; at += 64) {
    const uint16_t *some = labels + (reversed ? count - 64 - at : at);
    __m512i early = _mm512_loadu_si512(some), late = _mm512_loadu_si512(some + 32);
    __m512i low = _mm512_permutex2var_epi8(early, order, late),
            high = _mm512_permutex2var_epi8(early, order | each_byte(1), late);
#pragma GCC unroll 2
    for (unsigned i = 0; i < 2; i++)
      _mm512_storeu_si512(
          (i ? bytes.second : bytes.first) + at,
          _mm512_gf2p8affine_epi64_epi8(low, _mm512_set1_epi64((long long)matrix[i][0]), 0) ^
              _mm512_gf2p8affine_epi64_epi8(high, _mm512_set1_epi64((long long)matrix[i][1]), 0));
  }
}

struct pass {
  unsigned count, start[PASS_PARTS];
  __m512i sought[PASS_PARTS][2];
};

/* Writes MOST_RUNS words for each piece, with a bit for each option that is sought.  False if there
 * is none. */
static INLINE VBMI bool look_up(const struct byte_search *search, const struct pass *pass,
                                uint64_t *hits, unsigned parts, bool windowed) {
  __m512i sought[PASS_PARTS][2], bit[PASS_PARTS], any = _mm512_setzero_si512();
  for (unsigned i = 0; i < parts; i++) {
    sought[i][0] = pass->sought[i][0], sought[i][1] = pass->sought[i][1];
    bit[i] = _mm512_maskz_set1_epi64((__mmask8)(1 << pass->start[i] / PART % 8), (long long)POWERS);
  }
  __m512i window[2] = {each_byte(*pass->start >> 8 & 0x80), each_byte(*pass->start >> 7 & 0xc0)};
  for (unsigned piece = 0; piece < search->pieces; piece++, hits += MOST_RUNS) {
    const struct byte_splits *splits = &search->splits[piece];
    struct label_bytes small = splits->small_bytes,
                       large = {splits->large_bytes.first + search->lane,
                                splits->large_bytes.second + search->lane};
    size_t words = splits->count / 64;
    for (size_t word = words; word < MOST_RUNS; word++) hits[word] = 0;
#pragma GCC unroll 4
    for (size_t word = 0; word < words; word++) {
      __m512i first =
          _mm512_loadu_si512(small.first + 64 * word) ^ _mm512_loadu_si512(large.first + 64 * word);
      __m512i second = _mm512_loadu_si512(small.second + 64 * word) ^
                       _mm512_loadu_si512(large.second + 64 * word);
      __m512i found = _mm512_setzero_si512();
#pragma GCC unroll 4
      for (unsigned i = 0; i < parts; i++)
        found |= _mm512_permutex2var_epi8(sought[i][0], first, sought[i][1]) &
                 _mm512_permutexvar_epi8(second, bit[i]);
      if (windowed)
        found = _mm512_maskz_mov_epi8(
            _mm512_testn_epi8_mask(
                ((first ^ window[0]) & each_byte(0x80)) | ((second ^ window[1]) & each_byte(0xc0)),
                each_byte(0xff)),
            found);
      hits[word] = _mm512_test_epi8_mask(found, found);
      any |= found;
    }
  }
  return _mm512_test_epi8_mask(any, any);
}

static VBMI bool run_pass(const struct byte_search *search, const struct pass *pass) {
  enum { PIECE = 64 * MOST_RUNS };
  uint64_t hits[MOST_PIECES * MOST_RUNS];
  uint16_t list[MOST_PIECES * PIECE + LIST_SLACK];
  bool any = false, windowed = search->limit > WINDOW;
  /* A constant count of parts keeps them in registers. */
#define PARTS(n)          \
  if (pass->count == (n)) \
  any = windowed ? look_up(search, pass, hits, n, true) : look_up(search, pass, hits, n, false)
  PARTS(1);
  PARTS(2);
  PARTS(3);
  PARTS(4);
  if (!any) return false;
  size_t count = avx512_list_bits_vbmi2(hits, search->pieces * MOST_RUNS, list);
  uint64_t *set = search->seekers->set;
  for (size_t at = 0, lane = search->lane; at < count; at++) {
    const struct byte_splits *splits = &search->splits[list[at] / PIECE];
    size_t i = list[at] % PIECE;
    set_add(set, list[at] = *(splits->small - i) ^ splits->large[lane + i]);
  }
  for (unsigned i = 1; i < search->seeker_count; i++)
    for (size_t at = 0; at < count; at++) set_add(search->seekers[i].set, list[at]);
  return true;
}

/* The indices from `start` on that a heap seeks, as far as a vector reaches. */
static INLINE VBMI __m512i sought_by(const struct seeker *seeker, unsigned start) {
  if (seeker->end <= start) return _mm512_setzero_si512();
  __m512i left = _mm512_set1_epi64(seeker->end - start) -
                 _mm512_set_epi64(448, 384, 320, 256, 192, 128, 64, 0);
  __mmask8 among = _mm512_cmpgt_epi64_mask(left, _mm512_setzero_si512());
  __m512i past = _mm512_maskz_sllv_epi64(among, _mm512_set1_epi64(-1), left);
  return _mm512_maskz_mov_epi64(
      among, ~(_mm512_maskz_loadu_epi64(among, seeker->set + start / 64) | past));
}

static VBMI enum lookup_result lookup(const struct byte_search *search) {
  const struct seeker *seekers = search->seekers;
  unsigned count = search->seeker_count, from = UINT32_MAX, end = 0;
  for (unsigned i = 0; i < count; i++) {
    if (seekers[i].from < from) from = seekers[i].from;
    if (seekers[i].end > end) end = seekers[i].end;
  }
  struct pass pass;
  enum lookup_result looked_up = LOOKUP_NEEDLESS;
  pass.count = 0;
  for (unsigned start = from - from % PART; start < end; start += PART) {
    __m512i *sought = pass.sought[pass.count];
    for (unsigned half = 0; half < 2; half++) {
      sought[half] = sought_by(seekers, start + half * PART / 2);
      for (unsigned i = 1; i < count; i++)
        sought[half] |= sought_by(seekers + i, start + half * PART / 2);
    }
    pass.start[pass.count] = start;
    pass.count += _mm512_test_epi64_mask(sought[0] | sought[1], sought[0] | sought[1]) != 0;
    if (pass.count == PASS_PARTS ||
        (pass.count && (start + PART >= end || (start + PART) % WINDOW == 0))) {
      looked_up =
          run_pass(search, &pass) || looked_up == LOOKUP_FOUND ? LOOKUP_FOUND : LOOKUP_IN_VAIN;
      pass.count = 0;
    }
  }
  return looked_up;
}

const struct byte_loops avx512_byte_loops = {divide, lookup};
#endif

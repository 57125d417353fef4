/* Marks by matrix products over GF(2).  A word of a set is an 8 by 8 matrix of bits, and an option
 * in that word is the outer product of two bytes that each have one bit set.  One GFNI instruction
 * adds up eight such products, for each of eight lanes.
 *
 * The sum is an XOR, so two equal options among the eight would cancel.  A bit that is set is then
 * still a true option, which is all that a search for witnesses needs.  For any other, equal
 * options are first struck out but for one. */
#include "kernel/isa/avx512_products.h"

#include "kernel/isa/x86.h"

#ifdef OCTAB_X86
#define GFNI NEEDS("avx512f,avx512bw,avx512vbmi,gfni,avx2,bmi,bmi2,popcnt")

bool avx512_has_products(void) { return HAS("gfni") && HAS("avx512vbmi"); }

/* A group is eight rows.  An option's high byte picks four words, of which a pass fills so many. */
enum { BLOCK_ROWS = 256, BLOCK_GROUPS = BLOCK_ROWS / 8, PASS_WORDS = 16, NO_OPTION = 0xffff };

/* The low and the high bytes of a group's options, with a word for each of eight lanes. */
struct group {
  __m512i low, high;
};

/* A block's groups, for GROUP_LANES.  The spare one keeps the places from sharing cache sets. */
typedef struct group places[GROUP_LANES / 8][BLOCK_GROUPS + 1];

/* Word `word` of the groups at place `place` belongs to this lane, of GROUP_LANES. */
static INLINE unsigned lane_at(unsigned place, unsigned word) {
  return word / 2 * 8 + 2 * place + word % 2;
}

static INLINE GFNI void strike_repeats(__m512i option[8]) {
#pragma GCC unroll 8
  for (unsigned row = 7; row > 0; row--) {
    __mmask32 alone = UINT32_MAX;
#pragma GCC unroll 8
    for (unsigned other = 0; other < row; other++)
      alone = _mm512_mask_cmpneq_epi16_mask(alone, option[row], option[other]);
    option[row] = _mm512_mask_mov_epi16(all(NO_OPTION), alone, option[row]);
  }
}

static INLINE GFNI void transpose(const __m512i option[8], places groups, size_t group) {
  const __m512i lows = _mm512_set_epi32(30, 14, 28, 12, 26, 10, 24, 8, 22, 6, 20, 4, 18, 2, 16, 0);
  __m512i twos[4];
#pragma GCC unroll 2
  for (unsigned half = 0; half < 2; half++) {
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++)
      twos[i] = half ? _mm512_unpackhi_epi8(option[2 * i], option[2 * i + 1])
                     : _mm512_unpacklo_epi8(option[2 * i], option[2 * i + 1]);
#pragma GCC unroll 2
    for (unsigned i = 0; i < 2; i++) {
      __m512i early =
          i ? _mm512_unpackhi_epi16(twos[0], twos[1]) : _mm512_unpacklo_epi16(twos[0], twos[1]);
      __m512i late =
          i ? _mm512_unpackhi_epi16(twos[2], twos[3]) : _mm512_unpacklo_epi16(twos[2], twos[3]);
      groups[2 * half + i][group] =
          (struct group){_mm512_permutex2var_epi32(early, lows, late),
                         _mm512_permutex2var_epi32(early, lows | _mm512_set1_epi32(1), late)};
    }
  }
}

/* Row j gives lane i the option label[j] ^ remainder[i + ahead[j]].  A label stands twice, since a
 * load can broadcast 32 bits but not 16. */
struct block {
  size_t rows, groups; /* the groups are made even */
  int64_t ahead[BLOCK_ROWS];
  uint32_t label[BLOCK_ROWS];
};

static INLINE GFNI void fill_block(struct block *block, struct rows rows) {
  block->rows = rows.count;
  block->groups = (rows.count + 15) / 16 * 2;
  for (size_t row = 0; row < rows.count; row++) {
    block->ahead[row] = -(int64_t)rows.back[row];
    block->label[row] = 0x10001U * rows.label[row];
  }
}

static INLINE GFNI void transpose_group(const struct block *block, size_t group, size_t rows,
                                        const uint16_t *remainder, bool lossy, places groups) {
  __m512i option[8];
#pragma GCC unroll 8
  for (size_t i = 0, row = 8 * group; i < 8; i++, row++) {
    option[i] = all(NO_OPTION);
    if (i >= rows) continue;
    option[i] = _mm512_xor_epi32(_mm512_loadu_si512(remainder + block->ahead[row]),
                                 _mm512_set1_epi32((int)block->label[row]));
  }
  if (!lossy) strike_repeats(option);
  transpose(option, groups, group);
}

static INLINE GFNI void transpose_block(const struct block *block, const uint16_t *remainder,
                                        bool lossy, places groups) {
  size_t group = 0;
  for (; group < block->rows / 8; group++)
    transpose_group(block, group, 8, remainder, lossy, groups);
  for (size_t left = block->rows % 8; group < block->groups; group++, left = 0)
    transpose_group(block, group, left, remainder, lossy, groups);
}

static __attribute__((noinline)) GFNI void transpose_rows(const struct block *block,
                                                          const uint16_t *remainder, bool lossy,
                                                          places groups) {
  if (lossy)
    transpose_block(block, remainder, true, groups);
  else
    transpose_block(block, remainder, false, groups);
}

/* Byte i of each word gets one bit from each of the word's eight bytes: that which byte i of
 * `which` has set. */
static INLINE GFNI __m512i gather_bits(__m512i some, uint64_t which) {
  return _mm512_gf2p8affine_epi64_epi8(_mm512_set1_epi64((long long)which), some, 0);
}

/* Bits 0 to 2 of an option give its column in a word, and bits 6 and 7 say in which of four words.
 */
static INLINE GFNI void find_columns(__m512i low, __m512i columns[4]) {
  const uint64_t each = UINT64_MAX / 255;
  __m512i any = gather_bits(_mm512_permutexvar_epi8(low, _mm512_set1_epi64((long long)POWERS)),
                            __builtin_bswap64(POWERS));
  __m512i six = gather_bits(low, 0x40 * each), seven = gather_bits(low, 0x80 * each);
  columns[0] = _mm512_ternarylogic_epi32(any, seven, six, 0x10);
  columns[1] = _mm512_ternarylogic_epi32(any, seven, six, 0x20);
  columns[2] = _mm512_ternarylogic_epi32(any, seven, six, 0x40);
  columns[3] = _mm512_ternarylogic_epi32(any, seven, six, 0x80);
}

/* Bits 3 to 5 give its row there.  Only the options with this high byte count. */
static INLINE GFNI __m512i find_rows(struct group group, unsigned high) {
  const long long each = UINT64_MAX / 255;
  const __m512i powers = _mm512_set_epi64(~(127 * each), 64 * each, 32 * each, 16 * each, 8 * each,
                                          4 * each, 2 * each, each);
  return gather_bits(
      _mm512_maskz_permutexvar_epi8(
          _mm512_cmpeq_epi8_mask(group.high, _mm512_set1_epi8((char)high)), group.low, powers),
      POWERS);
}

/* Finds so many words of the sets, from word `first` on, which is a multiple of four. */
static INLINE GFNI void multiply(const struct group *groups, size_t count, unsigned first,
                                 __m512i *found, unsigned words) {
  __m512i seen[PASS_WORDS];
#pragma GCC unroll 16
  for (unsigned word = 0; word < words; word++) seen[word] = _mm512_setzero_si512();
  for (const struct group *pair = groups; pair < groups + count; pair += 2) {
    __m512i columns[2][4], rows[2];
    for (unsigned i = 0; i < 2; i++) find_columns(pair[i].low, columns[i]);
#pragma GCC unroll 16
    for (unsigned word = 0; word < words; word++) {
      for (unsigned i = 0; i < 2 && word % 4 == 0; i++)
        rows[i] = find_rows(pair[i], (first + word) / 4);
      seen[word] = _mm512_ternarylogic_epi32(
          seen[word], _mm512_gf2p8affine_epi64_epi8(rows[0], columns[0][word % 4], 0),
          _mm512_gf2p8affine_epi64_epi8(rows[1], columns[1][word % 4], 0), 0xfe);
    }
  }
#pragma GCC unroll 16
  for (unsigned word = 0; word < PASS_WORDS; word++)
    found[word] = word < words ? seen[word] : _mm512_setzero_si512();
}

/* Transposes eight words across the lanes into the words of each lane's set, and adds those that
 * count.
 */
static INLINE GFNI void add_words(__m512i some[8], unsigned count, uint64_t *bits, size_t stride,
                                  unsigned place) {
  const __m512i even = _mm512_set_epi64(14, 12, 10, 8, 6, 4, 2, 0);
#pragma GCC unroll 3
  for (unsigned round = 0; round < 3; round++) {
    __m512i transposed[8];
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
      transposed[i] = _mm512_permutex2var_epi64(some[i % 4 * 2], even | _mm512_set1_epi64(i / 4),
                                                some[i % 4 * 2 + 1]);
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) some[i] = transposed[i];
  }
  __mmask8 among = (__mmask8)_bzhi_u32(255, count);
#pragma GCC unroll 8
  for (unsigned word = 0; word < 8; word++) {
    uint64_t *set = bits + lane_at(place, word) * stride;
    _mm512_mask_storeu_epi64(set, among, _mm512_maskz_loadu_epi64(among, set) | some[word]);
  }
}

/* `sets` begins at the first of GROUP_LANES lanes. */
static __attribute__((noinline)) GFNI void mark_place(const struct group *groups, size_t count,
                                                      struct sets sets, unsigned place) {
  unsigned end = sets.end ? 0 : sets.bound;
  for (unsigned word = 0; sets.end && word < 8; word++)
    if (sets.end[lane_at(place, word)] > end) end = sets.end[lane_at(place, word)];
  if (end > sets.bound) end = sets.bound;
  for (unsigned first = 0, words, all_words = (end + 63) / 64; first < all_words; first += words) {
    __m512i found[PASS_WORDS];
    words = all_words - first < PASS_WORDS ? all_words - first : PASS_WORDS;
    /* A constant count of words keeps them in registers. */
#define WORDS(n) \
  if (words + words % 2 == (n)) multiply(groups, count, first, found, n)
    WORDS(2);
    WORDS(4);
    WORDS(6);
    WORDS(8);
    WORDS(10);
    WORDS(12);
    WORDS(14);
    WORDS(16);
    uint64_t below_bound = ~(UINT64_MAX << sets.bound % 64);
    if (64 * (first + words) > sets.bound)
      found[words - 1] &= _mm512_set1_epi64((long long)below_bound);
    for (unsigned word = 0; word < words; word += 8)
      add_words(found + word, words - word, sets.bits + first + word, sets.stride, place);
  }
}

GFNI void avx512_mark_by_products(struct rows rows, const uint16_t *remainder, struct sets sets) {
  places groups;
  struct block block;
  for (size_t first = 0; first < rows.count; first += BLOCK_ROWS) {
    fill_block(&block, rows_part(rows, first, BLOCK_ROWS));
    for (unsigned lane = 0; lane < sets.lanes; lane += GROUP_LANES) {
      transpose_rows(&block, remainder + lane, sets.lossy, groups);
      struct sets some = {sets.bits + lane * sets.stride,    sets.stride, GROUP_LANES, sets.bound,
                          sets.end ? sets.end + lane : NULL, sets.lossy};
      for (unsigned place = 0; place < GROUP_LANES / 8; place++)
        mark_place(groups[place], block.groups, some, place);
    }
  }
}
#endif

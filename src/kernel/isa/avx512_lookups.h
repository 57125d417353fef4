/* Marks wide sets.  A set soon has most of the options that rows give it, so 32 rows are transposed
 * into a register for each lane, and looked up at once in that lane's set.  Only the options that
 * it lacks are added one by one.
 *
 * This is compiled with VBMI2 and without.  The file that includes it defines LOOKUPS, the target
 * attribute, and the two functions that are only declared here. */
#ifndef OCTAB_AVX512_LOOKUPS_H
#define OCTAB_AVX512_LOOKUPS_H

#include <stdalign.h>

#include "kernel/isa/rows.h"
#include "kernel/isa/x86.h"

enum {
  LOOKUP_REGISTERS = WIDEST_LOOKED_UP / 512,
  LOOKUP_ROWS = 256,
  LOOKUP_LANES = 16,
  PREFETCH_AHEAD = 128 /* lanes */
};

/* While more than one option in so many is new, listing them beats fetching them again. */
enum { MANY_NEW = 100 };

/* Row j gives lane i the option label[j] ^ remainder[i + ahead[j]], which is one addressing mode.
 */
struct block {
  int64_t ahead[LOOKUP_ROWS];
  uint16_t label[LOOKUP_ROWS];
  size_t count; /* a multiple of 32 */
};

struct lanes {
  const uint16_t *remainder;
  uint64_t *bits;
  size_t stride;
  /* NULL, or the rows to prefetch, 16 of every 32.  A cache line serves two lots of lanes, which
   * take a half each. */
  const int64_t *prefetched;
  const uint16_t *soon;       /* stands for `remainder` there */
  uint32_t end[LOOKUP_LANES]; /* twice over, since a load can broadcast 32 bits but not 16 */
};

/* Brings to the bottom of each word the bit that the low four bits of its count name. */
static INLINE LOOKUPS __m512i shift_down(__m512i words, __m512i counts);

/* Marks the block across the lanes, and gives the number of options lacked.  `many` says that the
 * last block had plenty of them. */
static INLINE LOOKUPS size_t lookup_block(const struct block *block, const struct lanes *lanes,
                                          unsigned registers, bool many);

static INLINE AVX512 __m256i load_half_slice(const uint16_t *slice) {
  return _mm256_loadu_si256((const __m256i *)slice);
}

/* The quarters of out[i] are: the first eight rows for lane i, and for lane i + 8; then the other
 * eight rows for the same two. */
static INLINE AVX512 void transpose_sixteen(const int64_t *ahead, const uint16_t *remainder,
                                            __m512i out[8]) {
  __m512i one[8], two[8];
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; i++)
    one[i] = _mm512_inserti64x4(_mm512_castsi256_si512(load_half_slice(remainder + ahead[i])),
                                load_half_slice(remainder + ahead[i + 8]), 1);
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
    out[lane] = lane % 2 ? _mm512_unpackhi_epi64(pair[0], pair[1])
                         : _mm512_unpacklo_epi64(pair[0], pair[1]);
  }
}

/* The options that the 32 rows from `row` on give each lane. */
static INLINE AVX512 void transpose(const struct block *block, size_t row,
                                    const struct lanes *lanes, __m512i options[LOOKUP_LANES]) {
  const uint16_t *remainder = lanes->remainder;
  if (lanes->prefetched)
#pragma GCC unroll 16
    for (unsigned i = 0; i < 16; i++)
      __builtin_prefetch(lanes->soon + lanes->prefetched[row + i], 0, 2);
  __m512i low[8], high[8], labels = _mm512_loadu_si512(block->label + row);
  transpose_sixteen(block->ahead + row, remainder, low);
  transpose_sixteen(block->ahead + row + 16, remainder, high);
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < 8; lane++) {
    options[lane] = _mm512_shuffle_i32x4(low[lane], high[lane], 0x88) ^ labels;
    options[lane + 8] = _mm512_shuffle_i32x4(low[lane], high[lane], 0xdd) ^ labels;
  }
}

static INLINE AVX512 __m512i look_up_pair(__m512i place, const uint64_t *set) {
  return _mm512_permutex2var_epi16(_mm512_loadu_si512(set), place, _mm512_loadu_si512(set + 8));
}

/* Those of the options below the end that the set lacks.  It fills one register or some pairs. */
static INLINE LOOKUPS __mmask32 lacked(__m512i options, const uint64_t *set, uint32_t end,
                                       unsigned registers) {
  __m512i place = _mm512_srli_epi16(options, 4);
  __m512i word = registers == 1 ? _mm512_permutexvar_epi16(place, _mm512_loadu_si512(set))
                                : look_up_pair(place, set);
  for (unsigned i = 2; i < registers; i += 2)
    word = _mm512_mask_mov_epi16(word, _mm512_cmpge_epu16_mask(place, all(32 * i)),
                                 look_up_pair(place, set + 8 * i));
  __mmask32 wanted = _mm512_cmplt_epu16_mask(options, _mm512_set1_epi32((int)end));
  return _mm512_mask_testn_epi16_mask(wanted, shift_down(word, options), all(1));
}

/* Notes where options were lacked, and then fetches them again. */
static INLINE LOOKUPS size_t lookup_few(const struct block *block, const struct lanes *lanes,
                                        unsigned registers) {
  alignas(64) __mmask32 fresh[LOOKUP_ROWS / 32 * LOOKUP_LANES];
  size_t stride = lanes->stride, masks = block->count / 32 * LOOKUP_LANES, count = 0;
  for (size_t row = 0; row < block->count; row += 32) {
    __m512i options[LOOKUP_LANES];
    transpose(block, row, lanes, options);
#pragma GCC unroll 16
    for (unsigned lane = 0; lane < LOOKUP_LANES; lane++)
      fresh[row / 32 * LOOKUP_LANES + lane] =
          lacked(options[lane], lanes->bits + lane * stride, lanes->end[lane], registers);
  }
  for (size_t first = 0; first < masks; first += 64) {
    uint64_t any = 0;
    for (unsigned i = 0; i < 64 && first + i < masks; i += 16) {
      __m512i some = _mm512_load_si512(fresh + first + i);
      any |= (uint64_t)_mm512_test_epi32_mask(some, some) << i;
    }
    for (; any; any &= any - 1) {
      size_t mask = first + (size_t)__builtin_ctzll(any), lane = mask % LOOKUP_LANES;
      for (uint32_t left = fresh[mask]; left; left &= left - 1, count++) {
        size_t row = mask / LOOKUP_LANES * 32 + (size_t)__builtin_ctz(left);
        set_add(lanes->bits + lane * stride,
                block->label[row] ^ (lanes->remainder + lane)[block->ahead[row]]);
      }
    }
  }
  return count;
}

/* Repeats the first row up to a multiple of 32. */
static INLINE LOOKUPS void fill_block(struct block *block, struct rows rows) {
  for (size_t row = 0; row < rows.count; row++) {
    block->ahead[row] = -(int64_t)rows.back[row];
    block->label[row] = rows.label[row];
  }
  for (block->count = rows.count; block->count % 32; block->count++) {
    block->ahead[block->count] = block->ahead[0];
    block->label[block->count] = block->label[0];
  }
}

static INLINE LOOKUPS void lookup_rows(struct rows rows, const uint16_t *remainder,
                                       struct sets sets, unsigned registers) {
  struct block blocks[2], *block = blocks, *next = blocks + 1;
  bool many = true;
  /* Blocks start short, since an option that is new is added as often as its block has it. */
  size_t size = 64;
  fill_block(block, rows_part(rows, 0, size));
  for (size_t first = size; block->count; first += size) {
    size = first > LOOKUP_ROWS ? LOOKUP_ROWS : first;
    fill_block(next, rows_part(rows, first < rows.count ? first : rows.count, size));
    size_t added = 0;
    for (unsigned from = 0; from < sets.lanes; from += LOOKUP_LANES) {
      struct lanes lanes = {
          remainder + from, sets.bits + from * sets.stride, sets.stride, NULL, NULL, {0}};
      /* The last lanes fetch the first lines of the next block. */
      unsigned soon = from / GROUP_LANES * GROUP_LANES + PREFETCH_AHEAD;
      if (soon <= sets.lanes || next->count >= block->count)
        lanes.prefetched = (soon <= sets.lanes ? block : next)->ahead + from % GROUP_LANES;
      lanes.soon = remainder + (soon <= sets.lanes ? soon : soon - sets.lanes - GROUP_LANES);
      for (unsigned i = 0; i < LOOKUP_LANES; i++)
        lanes.end[i] = 0x10001 * (sets.end && sets.end[from + i] < sets.bound ? sets.end[from + i]
                                                                              : sets.bound);
      added += lookup_block(block, &lanes, registers, many);
    }
    many = added * MANY_NEW > block->count * sets.lanes;
    struct block *done = block;
    block = next;
    next = done;
  }
}

static INLINE LOOKUPS void lookup(struct rows rows, const uint16_t *remainder, struct sets sets) {
  unsigned pairs = (sets.bound + 1023) / 1024;
  if (sets.bound <= 512)
    lookup_rows(rows, remainder, sets, 1);
  else if (pairs == 1)
    lookup_rows(rows, remainder, sets, 2);
  else if (pairs == 2)
    lookup_rows(rows, remainder, sets, 4);
  else if (pairs == 3)
    lookup_rows(rows, remainder, sets, 6);
  else
    lookup_rows(rows, remainder, sets, LOOKUP_REGISTERS);
}

#endif

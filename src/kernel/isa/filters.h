/* The filters, for instruction sets that look bytes up in a vector.  The file that includes this
 * defines the functions that are only declared here. */
#ifndef OCTAB_FILTERS_H
#define OCTAB_FILTERS_H

#include "kernel/isa/primitives.h"
#include "kernel/isa/shuffles.h"

/* A bit for each hash that the filter has.  Each 16 bytes may have a filter of their own. */
static INLINE TARGET uint64_t passes(bytes hashes, bytes low, bytes high);

/* A bit for each byte that is the same as in one of the other two. */
static INLINE TARGET uint64_t either(bytes some, bytes one, bytes other);

/* Transposes 16 rows of lanes into 16 options for each of a half of the lanes. */
static INLINE TARGET void transpose_rows(const uint64_t *back, const uint8_t *remainder,
                                         unsigned half, bytes out[8]) {
  bytes in[8];
#pragma GCC unroll 8
  for (unsigned i = 0; i < 8; i++)
    out[i] = interleave(load_bytes(remainder - back[2 * i]),
                        load_bytes(remainder - back[2 * i + 1]), 1, half);
#pragma GCC unroll 3
  for (unsigned size = 2; size < 16; size *= 2) {
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) in[i] = out[i];
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
      out[i] = interleave(in[i % 4 * 2], in[i % 4 * 2 + 1], size, i / 4);
  }
}

static TARGET void filter_rows(const uint64_t *back, const uint8_t *hash, size_t rows,
                               const uint8_t *remainder, const struct filters *filters,
                               const uint64_t *ahead, const uint8_t *soon, uint64_t *passed) {
  for (size_t row = 0; row < rows; row += FILTER_ROWS) {
#pragma GCC unroll 16
    for (unsigned i = 0; i < FILTER_ROWS; i++) __builtin_prefetch(soon - ahead[row + i], 0, 2);
    bytes hashes = repeat(hash + row);
    for (unsigned lane = 0; lane < FILTER_LANES; lane += VECTOR_BYTES)
#pragma GCC unroll 2
      for (unsigned half = 0; half < 2; half++) {
        bytes options[8];
        transpose_rows(back + row, remainder + lane, half, options);
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
          /* Each stage of transposing moved one bit of the lane's number to the top of `i`. */
          unsigned first = 8 * half + (i & 1) * 4 + (i & 2) + i / 4;
          uint64_t bits =
              passes(options[i] ^ hashes, load_bytes(filters->bits[first][0][lane / 16]),
                     load_bytes(filters->bits[first][1][lane / 16]));
          memcpy((uint8_t *)(passed + row + first) + lane / 8, &bits, VECTOR_BYTES / 8);
        }
      }
  }
}

static TARGET bool filter_run(const uint8_t *one, const uint8_t *other, size_t count,
                              const struct filter *filter, uint64_t *passed) {
  uint64_t any = 0;
  bool few = filter->count - 1 < 2;
  bytes low = repeat((const uint8_t *)filter->bits),
        high = repeat((const uint8_t *)(filter->bits + 1));
  if (few) low = (bytes){0} + filter->last[2 - filter->count], high = (bytes){0} + filter->last[1];
#pragma GCC unroll 4
  for (size_t at = 0; at < 64 * count; at += VECTOR_BYTES) {
    bytes hashes = load_bytes(one + at) ^ load_bytes(other + at);
    uint64_t bits = few ? either(hashes, low, high) : passes(hashes, low, high);
    memcpy((uint8_t *)passed + at / 8, &bits, VECTOR_BYTES / 8);
  }
  words all = {0};
  size_t word = 0;
  for (; word + VECTOR_WORDS <= count; word += VECTOR_WORDS) all |= load_words(passed + word);
  for (; word < count; word++) any |= passed[word];
  return any | nonzero(all);
}

#endif

/* Marks narrow sets a byte at a time, across as many lanes as a vector has bytes.  Each row costs a
 * few instructions for every group of 16 indices, and no store depends on an option.
 *
 * The file that includes this defines the functions that are only declared here. */
#ifndef OCTAB_BYTEWISE_H
#define OCTAB_BYTEWISE_H

#include <stdalign.h>
#include <string.h>

#include "kernel/isa/generate.h"
#include "kernel/isa/rows.h"
#include "kernel/isa/shuffles.h"

/* One pass holds so many groups in registers, with two for each. */
enum { MOST_BYTEWISE = 768, HELD_GROUPS = VECTOR_BYTES == 64 ? 12 : 5, UNPACKED_ROWS = 64 };

/* Narrows shorts to bytes: one from 256 to 32,767 becomes 255.  Each 16 bytes have eight of the
 * first vector's and then eight of the second's. */
static INLINE TARGET bytes packed(shorts one, shorts other);
/* All ones where the byte is `value`, which is under 16. */
static INLINE TARGET bytes is_group(bytes some, unsigned value);

/* A row's options: the group of each, and its bit in the two bytes of that group. */
struct unpacked_row {
  bytes bit[2], group;
};

static INLINE TARGET struct unpacked_row unpack_row(const uint16_t *slice, uint16_t label) {
  /* The next lanes want the lines that follow. */
  for (unsigned lane = 0; lane < VECTOR_BYTES; lane += GROUP_LANES)
    __builtin_prefetch(slice + 3 * GROUP_LANES + lane, 0, 2);
  shorts one = load_shorts(slice) ^ label, two = load_shorts(slice + VECTOR_SHORTS) ^ label;
  bytes low = packed(one & 15, two & 15);
  return (struct unpacked_row){{one_hot(low, 0), one_hot(low, 1)}, packed(one >> 4, two >> 4)};
}

/* The first pass unpacks the rows for the others. */
static INLINE TARGET void mark_pass(struct rows rows, const uint16_t *remainder,
                                    struct unpacked_row *unpacked, bytes *found, unsigned first,
                                    unsigned groups) {
  bytes seen[2 * HELD_GROUPS];
#pragma GCC unroll 24
  for (unsigned i = 0; i < 2 * groups; i++) seen[i] = found[2 * first + i];
  for (size_t row = 0; row < rows.count; row++) {
    struct unpacked_row options =
        first ? unpacked[row]
              : (unpacked[row] = unpack_row(remainder - rows.back[row], rows.label[row]));
#pragma GCC unroll 12
    for (unsigned i = 0; i < groups; i++) {
      bytes here = is_group(options.group - (uint8_t)first, i);
      seen[2 * i] |= here & options.bit[0];
      seen[2 * i + 1] |= here & options.bit[1];
    }
  }
#pragma GCC unroll 24
  for (unsigned i = 0; i < 2 * groups; i++) found[2 * first + i] = seen[i];
}

/* Transposes eight bytes across the lanes into a word of each lane's set, and adds it. */
static INLINE TARGET void add_word(const bytes *eight_bytes, uint64_t *bits, size_t stride) {
  for (unsigned half = 0; half < 2; half++) {
    bytes twos[4];
    words word[4];
    for (unsigned i = 0; i < 4; i++)
      twos[i] = interleave(eight_bytes[2 * i], eight_bytes[2 * i + 1], 1, half);
    for (unsigned i = 0; i < 4; i++)
      word[i] = (words)interleave(interleave(twos[0], twos[1], 2, i / 2),
                                  interleave(twos[2], twos[3], 2, i / 2), 4, i % 2);
    uint64_t each[4][VECTOR_WORDS];
    memcpy(each, word, sizeof each);
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < VECTOR_SHORTS; lane++)
      bits[(VECTOR_SHORTS * half + lane) * stride] |= each[lane / 2 % 4][lane / 8 * 2 + lane % 2];
  }
}

static TARGET void mark_lanes(struct rows rows, const uint16_t *remainder, uint64_t *bits,
                              size_t stride, unsigned groups) {
  alignas(64) bytes found[MOST_BYTEWISE / 8];
  memset(found, 0, (groups + 3) / 4 * 8 * sizeof *found);
  for (size_t row = 0; row < rows.count; row += UNPACKED_ROWS) {
    alignas(64) struct unpacked_row unpacked[UNPACKED_ROWS];
    struct rows some = rows_part(rows, row, UNPACKED_ROWS);
    unsigned first = (groups - 1) % HELD_GROUPS + 1;
    /* A constant count of groups keeps them all in registers. */
#define FIRST_PASS(n)                     \
  if ((n) <= HELD_GROUPS && first == (n)) \
  mark_pass(some, remainder, unpacked, found, 0, (n) % (HELD_GROUPS + 1))
#define FOUR_PASSES(n) \
  FIRST_PASS((n) + 1); \
  FIRST_PASS((n) + 2); \
  FIRST_PASS((n) + 3); \
  FIRST_PASS((n) + 4)
    FOUR_PASSES(0);
    FOUR_PASSES(4);
    FOUR_PASSES(8);
    for (; first < groups; first += HELD_GROUPS)
      mark_pass(some, remainder, unpacked, found, first, HELD_GROUPS);
  }
  for (unsigned word = 0; 4 * word < groups; word++)
    add_word(found + 8 * word, bits + word, stride);
}

/* The primitive `mark`, for a bound up to MOST_BYTEWISE. */
static TARGET void mark_bytewise(struct rows rows, const uint16_t *remainder, struct sets sets) {
  for (size_t first = 0; first < rows.count; first += MARK_ROWS)
    for (unsigned lane = 0; lane < sets.lanes; lane += VECTOR_BYTES) {
      unsigned end = sets.end ? 0 : sets.bound;
      for (unsigned i = 0; sets.end && i < VECTOR_BYTES; i++)
        end = sets.end[lane + i] > end ? sets.end[lane + i] : end;
      if (end)
        mark_lanes(rows_part(rows, first, MARK_ROWS), remainder + lane,
                   sets.bits + lane * sets.stride, sets.stride,
                   ((end < sets.bound ? end : sets.bound) + 15) / 16);
    }
}

#endif

/* The primitives with NEON.  Its shuffle looks a byte up among as many as 64, and gives 0 past
 * them.  But it has no instruction that gathers a bit from each byte, so that is done by sums. */
#include "kernel/isa/neon.h"

#ifdef OCTAB_NEON
#include <arm_neon.h>

#define VECTOR_BYTES 16
#define TARGET
#define HOLD(vector) ((void)0)
#include "kernel/isa/filters.h"
#include "kernel/isa/generate.h"
#include "kernel/isa/lists.h"
#include "kernel/isa/lookup.h"
#include "kernel/isa/planes.h"
#include "kernel/isa/portable.h"
#include "kernel/isa/portable_mark.h"
#include "kernel/isa/wide.h"

#define U8(vector) ((uint8x16_t)(vector))
#define U16(vector) ((uint16x8_t)(vector))
#define U32(vector) ((uint32x4_t)(vector))
#define U64(vector) ((uint64x2_t)(vector))

static INLINE bytes look_up(bytes table, bytes some) {
  return (bytes)vqtbl1q_u8(U8(table), U8(some));
}

/* The sums of neighbouring bytes: first those of `one`, and then those of `other`. */
static INLINE bytes pair_sums(bytes one, bytes other) {
  return (bytes)vpaddq_u8(U8(one), U8(other));
}

/* A bit for each byte of one, two or four vectors, whose bytes are 0 or all ones. */
static INLINE uint64_t gathered(const bytes *marks, unsigned count) {
  const bytes weights = (bytes)(words){POWERS, POWERS};
  bytes first = pair_sums(marks[0] & weights, marks[1 % count] & weights);
  bytes fours =
      pair_sums(first, count < 4 ? first : pair_sums(marks[2] & weights, marks[3] & weights));
  bytes eights = pair_sums(fours, fours);
  return count == 1 ? ((shorts)eights)[0] : count == 2 ? ((longs)eights)[0] : ((words)eights)[0];
}

static INLINE bytes sharing(bytes one, bytes other) { return (bytes)vtstq_u8(U8(one), U8(other)); }

static INLINE uint64_t bit_of_each(bytes some, unsigned bit) {
  bytes marks = sharing(some, (bytes){0} + (uint8_t)(1 << bit));
  return gathered(&marks, 1);
}

static INLINE uint64_t top_bits(bytes some) { return bit_of_each(some, 7); }

static INLINE uint64_t nonzero(words some) {
  return vaddvq_u64(vtstq_u64(U64(some), U64(some)) & U64(((words){1, 2})));
}

static INLINE bytes interleave(bytes one, bytes other, unsigned size, unsigned half) {
#define ZIP(bits)                                             \
  (half ? (bytes)vzip2q_u##bits(U##bits(one), U##bits(other)) \
        : (bytes)vzip1q_u##bits(U##bits(one), U##bits(other)))
  return size == 1 ? ZIP(8) : size == 2 ? ZIP(16) : size == 4 ? ZIP(32) : ZIP(64);
}

static INLINE bytes repeat(const uint8_t *sixteen) { return load_bytes(sixteen); }

/* The 16 shorts as bytes, with 255 for any that is larger. */
static INLINE bytes saturated(shorts early, shorts late) {
  return (bytes)vqmovn_high_u16(vqmovn_u16(U16(early)), U16(late));
}

/* For generate.h and planes.h */

static INLINE bytes one_hot(bytes nibbles, unsigned half) {
  return look_up((bytes)(half ? (words){0, POWERS} : (words){POWERS, 0}), nibbles);
}

static INLINE bytes equal(bytes some, unsigned value) { return (bytes)(some == (uint8_t)value); }

static INLINE void zip(bytes one, bytes other, bytes both[2]) {
  both[0] = interleave(one, other, 1, 0);
  both[1] = interleave(one, other, 1, 1);
}

static INLINE words slide(words one, words next) {
  return (words)vextq_u64(U64(one), U64(next), 1);
}

static INLINE bytes narrow(const uint16_t *labels, uint16_t first) {
  return saturated(load_shorts(labels) - first, load_shorts(labels + VECTOR_SHORTS) - first);
}

/* For filters.h and lists.h */

/* The low nibble and the top bit of a hash pick one of the filter's 32 bytes. */
static INLINE uint64_t passes(bytes hashes, bytes low, bytes high) {
  uint8x16_t place = vsliq_n_u8(U8(hashes), U8(hashes >> 7), 4);
  bytes marks = sharing((bytes)vqtbl2q_u8((uint8x16x2_t){{U8(low), U8(high)}}, place),
                        look_up((bytes)(words){POWERS, POWERS}, hashes >> 4));
  return gathered(&marks, 1);
}

static INLINE uint64_t either(bytes some, bytes one, bytes other) {
  bytes marks = (bytes)((some == one) | (some == other));
  return gathered(&marks, 1);
}

static INLINE bytes reversed(bytes some) {
  return look_up(some, (bytes){15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
}

/* For lookup.h */

static INLINE shorts bundled(const eight each[BUNDLE]) { return each[0]; }
static INLINE void prepare(bytes *lacks, unsigned chunks) { (void)lacks, (void)chunks; }

/* The byte with that number among the chunks, four chunks at a time; 0 past them. */
static INLINE bytes byte_of(const bytes *chunk, unsigned chunks, bytes number) {
  bytes byte = {0};
#pragma GCC unroll 4
  for (unsigned first = 0; first < chunks; first += 4, chunk += 4) {
    uint8x16_t place = U8(number - (uint8_t)(16 * first));
    unsigned left = chunks - first;
    byte |=
        (bytes)(left == 1   ? vqtbl1q_u8(U8(chunk[0]), place)
                : left == 2 ? vqtbl2q_u8((uint8x16x2_t){{U8(chunk[0]), U8(chunk[1])}}, place)
                : left == 3
                    ? vqtbl3q_u8((uint8x16x3_t){{U8(chunk[0]), U8(chunk[1]), U8(chunk[2])}}, place)
                    : vqtbl4q_u8(
                          (uint8x16x4_t){{U8(chunk[0]), U8(chunk[1]), U8(chunk[2]), U8(chunk[3])}},
                          place));
  }
  return byte;
}

/* An option outside the window gets the number 255.  That is past the chunks unless there are all
 * 16, and then the option saturates again, so as to have no bit. */
static INLINE uint32_t passed(const shorts options[STEP_VECTORS], const bytes *lacks,
                              unsigned chunks) {
  const uint16_t place = (uint16_t)(-WINDOW | 7);
  bytes lacked[2];
#pragma GCC unroll 2
  for (unsigned half = 0; half < 2; half++) {
    shorts early = options[2 * half], late = options[2 * half + 1];
    bytes number = (bytes)vqshrn_high_n_u16(vqshrn_n_u16(U16(early), 3), U16(late), 3);
    bytes bit = (bytes)vuzp1q_u8(U8(early), U8(late)) & 7;
    if (chunks == CHUNKS) bit = saturated(early & place, late & place);
    lacked[half] = sharing(byte_of(lacks, chunks, number), one_hot(bit, 0));
  }
  return ~(uint32_t)gathered(lacked, 2);
}

static INLINE eight picked(eight options, eight pick) {
  return (eight)look_up((bytes)options, (bytes)pick);
}

/* New sets lack most of what the rows give, so stores begin them; one empty word is sign enough. */
static void mark(struct rows rows, const uint16_t *remainder, struct sets sets) {
  enum { LEAST_LOOKED_UP = 80, MOST_LOOKED_UP = 6144, MOST_BEGUN = 1024 };
  size_t stored = sets.bound < LEAST_LOOKED_UP || sets.bound > MOST_LOOKED_UP ? rows.count
                  : sets.bound <= MOST_BEGUN && !sets.bits[0] && rows.count >= sets.bound / 2
                      ? 2 * sets.bound
                      : 0;
  struct rows first = rows_part(rows, 0, stored);
  portable_mark(first, remainder, sets);
  if (first.count < rows.count) lookup(rows_part(rows, first.count, SIZE_MAX), remainder, sets);
}

const struct primitives neon_primitives = {mark,    portable_find, filter_rows,  filter_run,
                                           lacking, absorb,        list_bits,    missing_end,
                                           reverse, decode,        STREAM_LOOPS, NULL};
#endif

/* The generator's loop, a block of heaps at a time, with a byte lane for each.  The far rows are
 * marked across the block: byte p of a heap's set has its options 8p to 8p + 7.  The near rows make
 * the heaps of a block depend on one another, and are dealt with in one of two ways.
 *
 * The file that includes this defines the functions that are only declared here. */
#ifndef OCTAB_GENERATE_H
#define OCTAB_GENERATE_H

#include "kernel/isa/stream_loops.h"
#include "kernel/isa/vectors.h"

enum { BLOCK = VECTOR_BYTES, PASS_GROUPS = BLOCK == 64 ? 10 : 5 };

/* Byte `half` of 1 << nibble; 0 where the nibble has the bit NO_LOW. */
static INLINE TARGET bytes one_hot(bytes nibbles, unsigned half);
/* All ones where the byte is `value`.  The bytes are from -15 to 15, and the value is not
 * below 0. */
static INLINE TARGET bytes equal(bytes some, unsigned value);

/* The bytes of two vectors in turn. */
static INLINE TARGET void zip(bytes one, bytes other, bytes both[2]);

/* All but the first word of `one`, and then the first of `next`. */
static INLINE TARGET words slide(words one, words next);

static INLINE TARGET bytes spread(uint32_t four) { return (bytes)((longs){0} + four); }

static INLINE struct nibbles moved(struct nibbles at, ptrdiff_t heaps) {
  return (struct nibbles){at.low + heaps, at.high + heaps};
}

static INLINE TARGET void mark_groups(struct nibble_rows rows, struct nibbles at, bytes *sets,
                                      unsigned first, unsigned groups) {
  bytes seen[2 * PASS_GROUPS];
#pragma GCC unroll 20
  for (unsigned i = 0; i < 2 * groups; i++) seen[i] = sets[2 * first + i];
  for (const struct nibble_row *row = rows.row; row < rows.row + rows.count; row++) {
    bytes low = load_bytes(at.low + row->partner) ^ spread(row->low);
    bytes high = (load_bytes(at.high + row->partner) ^ spread(row->high)) - (uint8_t)first;
    bytes bit[2] = {one_hot(low, 0), one_hot(low, 1)};
#pragma GCC unroll 10
    for (unsigned group = 0; group < groups; group++) {
      bytes here = equal(high, group);
      seen[2 * group] |= bit[0] & here;
      seen[2 * group + 1] |= bit[1] & here;
    }
  }
#pragma GCC unroll 20
  for (unsigned i = 0; i < 2 * groups; i++) sets[2 * first + i] = seen[i];
}

/* With short vectors and wide sets, a store for each option costs less.  A row with no option for
 * a lane stores to the last cell, which fewer than 16 groups do not read. */
static TARGET void mark_by_stores(struct nibble_rows rows, struct nibbles at, bytes *sets,
                                  unsigned groups) {
  enum { RUN = 32 };
  uint64_t cells[BLOCK / 8][256] = {0};
  for (size_t first = 0; first < rows.count; first += RUN) {
    size_t some = rows.count - first < RUN ? rows.count - first : RUN;
    alignas(64) uint8_t option[RUN][BLOCK];
    for (size_t i = 0; i < some; i++) {
      const struct nibble_row *row = rows.row + first + i;
      bytes low = load_bytes(at.low + row->partner) ^ spread(row->low);
      bytes high = load_bytes(at.high + row->partner) ^ spread(row->high);
      *(bytes *)option[i] = (bytes)((shorts)high << 4) | low | (bytes)((low & NO_LOW) != 0);
    }
    for (size_t i = 0; i < some; i++)
#pragma GCC unroll 16
      for (unsigned lane = 0; lane < BLOCK; lane++)
        ((uint8_t *)&cells[lane / 8][option[i][lane]])[lane % 8] = 1;
  }
  for (unsigned byte = 0; byte < 2 * groups; byte++) {
    words bits = {0};
    for (unsigned word = 0; word < BLOCK / 8; word++)
      for (unsigned bit = 0; bit < 8; bit++) bits[word] |= cells[word][8 * byte + bit] << bit;
    sets[byte] |= (bytes)bits;
  }
}

static TARGET void mark_any(struct nibble_rows rows, struct nibbles at, bytes *sets,
                            unsigned groups) {
  if (BLOCK == 16 && groups > 4 && groups < 16 && rows.count >= 64) {
    mark_by_stores(rows, at, sets, groups);
    return;
  }
  /* A constant count of groups keeps the sets in registers. */
#define GROUPS(n) \
  if ((n) <= PASS_GROUPS && first == (n)) mark_groups(rows, at, sets, 0, (n) % (PASS_GROUPS + 1));
  unsigned first = (groups - 1) % PASS_GROUPS + 1;
  GROUPS(1)
  GROUPS(2)
  GROUPS(3)
  GROUPS(4)
  GROUPS(5)
  GROUPS(6)
  GROUPS(7)
  GROUPS(8)
  GROUPS(9)
  GROUPS(10)
  for (; first < groups; first += PASS_GROUPS) mark_groups(rows, at, sets, first, PASS_GROUPS);
}

static INLINE TARGET void mark_block(struct nibble_rows rows, struct nibbles at, bytes *sets,
                                     unsigned groups) {
  if (__builtin_constant_p(groups))
    mark_groups(rows, at, sets, 0, groups);
  else
    mark_any(rows, at, sets, groups);
}

static TARGET void mark_ahead(struct nibble_rows rows, struct nibbles at, size_t heaps,
                              unsigned groups, uint8_t *ahead) {
  for (size_t done = 0; done < heaps; done += BLOCK)
    mark_any(rows, moved(at, (ptrdiff_t)done), (bytes *)(ahead + done * 2 * groups), groups);
}

/* `done` is the block's first heap, among those of `marks->ahead`. */
static INLINE TARGET void mark_shared(const struct recurrence *recurrence, struct nibbles at,
                                      struct marks *marks, size_t done, bytes *sets,
                                      unsigned groups) {
  struct nibble_rows rows = recurrence->shared;
  for (unsigned i = 0; i < 2 * groups; i++) sets[i] = (bytes){0};
  if (marks->ahead) {
    rows = (struct nibble_rows){rows.row + marks->rows, rows.count - marks->rows};
    for (unsigned i = 0; i < 2 * groups; i++)
      sets[i] = load_bytes(marks->ahead + done * 2 * groups + i * BLOCK);
  }
  mark_block(rows, at, sets, groups);
  for (unsigned i = 0; recurrence->shifts && i < 2 * groups; i++) {
    uint8_t *set = marks->earlier[i];
    for (unsigned lane = 0; lane < MAX_SHIFT; lane += BLOCK)
      *(bytes *)(set + lane) = load_bytes(set + lane + BLOCK);
    *(bytes *)(set + MAX_SHIFT) = sets[i];
  }
}

static INLINE TARGET void mark_far(const struct recurrence *recurrence, struct nibbles at,
                                   struct marks *marks, size_t done, bytes *sets, unsigned groups) {
  mark_shared(recurrence, at, marks, done, sets, groups);
  mark_block(recurrence->far, at, sets, groups);
  for (unsigned take = 0; take < recurrence->shifts; take++)
    for (unsigned i = 0; i < 2 * groups; i++)
      sets[i] |= load_bytes(marks->earlier[i] + MAX_SHIFT - recurrence->shift[take]);
}

static inline unsigned index_at(struct nibbles at, ptrdiff_t heap) {
  return at.low[heap] & NO_LOW ? NO_INDEX : at.high[heap] * 16U + at.low[heap];
}

static inline void mark_one(struct nibble_rows rows, struct nibbles at, uint8_t *seen) {
  for (const struct nibble_row *row = rows.row; row < rows.row + rows.count; row++) {
    unsigned partner = index_at(at, row->partner);
    if (partner != NO_INDEX) seen[partner ^ (row->high % 16 * 16 + row->low % 16)] = 1;
  }
}

static unsigned index_alone(const struct recurrence *recurrence, struct nibbles at) {
  uint8_t seen[NO_INDEX + 1] = {0};
  mark_one(recurrence->near, at, seen);
  mark_one(recurrence->far, at, seen);
  mark_one(recurrence->shared, at, seen);
  for (unsigned take = 0; take < recurrence->shifts; take++)
    mark_one(recurrence->shared, moved(at, -recurrence->shift[take]), seen);
  unsigned index = 0;
  while (index < NO_INDEX && seen[index]) index++;
  return index;
}

static INLINE TARGET void put_nibbles(struct nibbles at, bytes indices) {
  *(bytes *)at.low = indices & 15;
  *(bytes *)at.high = (bytes)((shorts)indices >> 4) & 15;
}

static INLINE TARGET void put_labels(uint16_t *labels, bytes indices) {
  zip(indices, (bytes){0} + 0x80, (bytes *)labels);
}

/* Works a block out heap by heap from the first of those `past` what the vectors mark.  Gives the
 * number of its heaps before one reaches the limit. */
static __attribute__((noinline, cold)) TARGET unsigned generate_singly(
    const struct recurrence *recurrence, struct nibbles at, uint64_t past, uint16_t *labels) {
  for (unsigned lane = (unsigned)__builtin_ctzll(past); lane < BLOCK; lane++) {
    unsigned index = index_alone(recurrence, moved(at, lane));
    if (index >= recurrence->limit) return lane;
    at.low[lane] = index % 16;
    at.high[lane] = (uint8_t)(index / 16);
    labels[lane] = (uint16_t)(0x8000 | index);
  }
  return BLOCK;
}

/* The first way, for wide sets, where a heap seldom changes a later one: guess the block, and work
 * each heap out again from the guess until none changes.  The first heap that is wrong in one
 * round is right in the next, so what is left is the block itself. */

/* Where a set is full this is its size. */
static INLINE TARGET bytes least_missing(const bytes *sets, unsigned groups) {
  bytes byte = {0}, index = byte + (uint8_t)(groups < 16 ? 16 * groups : NO_INDEX);
  for (unsigned i = 2 * groups; i-- > 0;) {
    bytes full = (bytes)(sets[i] == 0xff);
    byte = (byte & full) | (sets[i] & ~full);
    index = (index & full) | ((uint8_t)(8 * i) & ~full);
  }
  bytes bit = ~byte & (byte + 1);
  return index | ((bytes)((bit & 0xf0) != 0) & 4) | ((bytes)((bit & 0xcc) != 0) & 2) |
         ((bytes)((bit & 0xaa) != 0) & 1);
}

static TARGET size_t settle(const struct recurrence *recurrence, struct nibbles at, size_t heaps,
                            uint16_t *labels, struct marks *marks) {
  unsigned groups = recurrence->groups, limit = recurrence->limit;
  uint8_t bound = (uint8_t)(16 * groups < limit ? 16 * groups : limit);
  for (size_t done = 0; done < heaps; done += BLOCK, at = moved(at, BLOCK)) {
    bytes far[MAX_SET_BYTES], sets[MAX_SET_BYTES], guess;
    mark_far(recurrence, at, marks, done, far, groups);
    bytes indices = least_missing(far, groups);
    do {
      put_nibbles(at, guess = indices);
      for (unsigned i = 0; i < 2 * groups; i++) sets[i] = far[i];
      mark_block(recurrence->near, at, sets, groups);
      indices = least_missing(sets, groups);
    } while (top_bits((bytes)(indices != guess)));
    put_labels(labels + done, indices);
    uint64_t past = top_bits((bytes)(indices >= bound));
    unsigned made = past ? generate_singly(recurrence, at, past, labels + done) : BLOCK;
    if (made < BLOCK) return done + made;
  }
  return heaps;
}

/* The second way, for narrow sets: each new heap pushes its pattern onto the sets of a block of
 * heaps after it, whatever the number of near rows.  Those sets slide through vector registers, but
 * the next word of them is made in a scalar one, which halves the wait from heap to heap. */

/* Transposes bytes of sets across the lanes into whole sets, side by side. */
static INLINE TARGET void transpose_sets(bytes *sets, unsigned size) {
#pragma GCC unroll 3
  for (unsigned step = 1; step < size; step *= 2) {
    bytes transposed[8];
#pragma GCC unroll 4
    for (unsigned i = 0; i < size / 2; i++) zip(sets[i], sets[i + size / 2], transposed + 2 * i);
#pragma GCC unroll 8
    for (unsigned i = 0; i < size; i++) sets[i] = transposed[i];
  }
}

struct left {
  uint64_t next;  /* what is left to the heaps of the next word */
  words after[8]; /* and to those of a block of heaps, from that word on */
};

static INLINE TARGET void push(const uint64_t *pattern, const uint64_t *nearest, struct left *left,
                               const size_t *index, unsigned size) {
  left->next = left->after[0][1];
#pragma GCC unroll 8
  for (unsigned i = 0; i < size; i++)
    left->after[i] = slide(left->after[i], i + 1 < size ? left->after[i + 1] : ~(words){0});
#pragma GCC unroll 4
  for (size_t place = 0; place < 8 / size; place++) {
    const words *own = (const words *)pattern + index[place] * size;
    left->next &= (nearest + place * (NO_INDEX + 1))[index[place]];
    /* Hidden from the compiler, which would work out each address anew. */
    __asm__("" : "+r"(own));
#pragma GCC unroll 8
    for (unsigned i = 0; i < size; i++) left->after[i] &= own[place * (NO_INDEX + 1) * size + i];
  }
}

/* What the block before `at` leaves. */
static INLINE TARGET struct left left_by(const struct recurrence *recurrence, struct nibbles at,
                                         unsigned size) {
  struct left left;
  for (unsigned i = 0; i < size; i++) left.after[i] = ~(words){0};
  for (int lane = -BLOCK; lane < 0; lane += 8 / (int)size) {
    size_t index[4];
    for (unsigned place = 0; place < 8 / size; place++)
      index[place] = index_at(at, lane + (int)place);
    push(recurrence->pattern, recurrence->nearest, &left, index, size);
  }
  return left;
}

/* `size` is the bytes of a set. */
static INLINE TARGET size_t push_blocks(const struct recurrence *recurrence, struct nibbles at,
                                        size_t heaps, uint16_t *labels, struct marks *marks,
                                        unsigned size, unsigned groups) {
  const uint64_t *pattern = recurrence->pattern, *nearest = recurrence->nearest;
  unsigned places = 8 / size, marked = 16 * groups < 8 * size ? 16 * groups : 8 * size - 1;
  uint8_t bound = (uint8_t)(marked < recurrence->limit ? marked : recurrence->limit);
  struct left left = left_by(recurrence, at, size);
  for (size_t done = 0; done < heaps; done += BLOCK, at = moved(at, BLOCK)) {
    bytes sets[8] = {0};
    alignas(64) uint8_t indices[BLOCK];
    mark_far(recurrence, at, marks, done, sets, groups);
    sets[size - 1] &= 0x7f;
    transpose_sets(sets, size);
#pragma GCC unroll 8
    for (unsigned i = 0; i < size; i++) left.after[i] &= ~(words)sets[i];
    left.next = left.after[0][0];
#pragma GCC unroll 4
    for (size_t lane = 0; lane < BLOCK; lane += places) {
      size_t index[4];
#pragma GCC unroll 4
      for (unsigned place = 0; place < places; place++) {
        index[place] = (size_t)__builtin_ctzll(left.next >> 8 * size * place);
        /* Volatile, or the compiler gathers the bytes for one store, which takes longer. */
        ((volatile uint8_t *)indices)[lane + place] = (uint8_t)index[place];
      }
      push(pattern, nearest, &left, index, size);
    }
    put_nibbles(at, load_bytes(indices));
    put_labels(labels + done, load_bytes(indices));
    uint64_t past = top_bits((bytes)(load_bytes(indices) >= bound));
    if (!past) continue;
    unsigned made = generate_singly(recurrence, at, past, labels + done);
    if (made < BLOCK) return done + made;
    left = left_by(recurrence, moved(at, BLOCK), size);
  }
  return heaps;
}

static TARGET size_t generate(const struct recurrence *recurrence, struct nibbles at, size_t heaps,
                              struct marks *marks, uint16_t *labels) {
  const uint8_t *ahead = marks->ahead;
  bytes sets[MAX_SET_BYTES];
  marks->ahead = NULL;
  for (int lane = -MAX_SHIFT; recurrence->shifts && !marks->carried && lane < 0; lane += BLOCK)
    mark_shared(recurrence, moved(at, lane), marks, 0, sets, recurrence->groups);
  marks->ahead = ahead;
  if (recurrence->set_bits == 16) return push_blocks(recurrence, at, heaps, labels, marks, 2, 1);
  if (recurrence->set_bits == 32) return push_blocks(recurrence, at, heaps, labels, marks, 4, 2);
  if (recurrence->set_bits == 64)
    return push_blocks(recurrence, at, heaps, labels, marks, 8, recurrence->groups);
  return settle(recurrence, at, heaps, labels, marks);
}

#endif

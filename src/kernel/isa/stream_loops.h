/* The loops of the stream engine.  Each instruction set compiles the same source for them,
 * generate.h, planes.h and wide.h, with its own few intrinsics.  They work on indices (see
 * coding.h) and know nothing of games. */
#ifndef OCTAB_STREAM_LOOPS_H
#define OCTAB_STREAM_LOOPS_H

#include <stdalign.h>

#include "kernel/isa/rows.h"

/* Generating */

enum {
  NO_INDEX = 255,  /* of a heap that is rare, or does not exist: as a partner it gives nothing */
  NO_LOW = 0x80,   /* its low nibble */
  MAX_BLOCK = 64,  /* heaps, the bytes of the widest vector */
  MAX_SHIFT = 64,  /* between two takes */
  BLOCK_WORDS = 64 /* in a pattern, at most */
};

/* Gives heap n the option `label` XOR the index of heap n + partner, which is negative.  The
 * nibbles of the label stand in each byte, since a load can broadcast 32 bits but not 8. */
struct nibble_row {
  int64_t partner;
  uint32_t low, high;
};

struct nibble_rows {
  const struct nibble_row *row;
  size_t count;
};

/* What gives a heap its common options.  A block is as many heaps as a vector has bytes. */
struct recurrence {
  /* Together these are all the rows.  The far ones reach back a block or more, and the near ones
   * less.  The shared ones are far, and each stands for a row `shift[i]` further back too. */
  struct nibble_rows shared, far, near;
  uint8_t shift[MAX_SHIFT];
  unsigned shifts;

  unsigned groups; /* of 16 indices: those that vectors mark */
  unsigned limit;  /* generating ends before a heap whose index is this or more; under NO_INDEX */

  /* With `set_bits` of 0 a block is iterated until it settles.  With 16, 32 or 64, the indices
   * that a heap has left fill so many bits of a word, whose heaps must not depend on one another.
   * The pattern for a heap's place in its word and its index has, for each word of a block after
   * that one, the indices that the near rows leave.  The top index of a set is always left. */
  unsigned set_bits;
  const uint64_t *pattern; /* by place, then index up to NO_INDEX, then word; aligned */
  const uint64_t *nearest; /* the first word of each, side by side */
};

/* The nibbles of each heap's index, in two arrays.  Both point at the next heap, and hold the heaps
 * as far back as the rows reach, and MAX_BLOCK + MAX_SHIFT more. */
struct nibbles {
  uint8_t *low, *high;
};

enum { MAX_SET_BYTES = 32 };

/* What a call of `generate` starts from, beside the nibbles. */
struct marks {
  /* NULL, or what mark_ahead() has found in the first `rows` shared rows. */
  const uint8_t *ahead;
  size_t rows;
  /* What the shared rows gave the last heaps, by byte of the set.  Unless that was `carried` from
   * the call before, it is worked out again. */
  bool carried;
  alignas(64) uint8_t earlier[MAX_SET_BYTES][MAX_SHIFT + MAX_BLOCK];
};

/* Wider indices are generated on labels.  A piece stands for PIECE_ROWS near rows: it gives heap n
 * the options label[i] XOR the label of heap n + partner + i.  NO_ROW fills the gaps. */
enum { PIECE_ROWS = 32, NO_ROW = 0x4000 };
struct near_piece {
  alignas(64) uint16_t label[PIECE_ROWS];
  int64_t partner;
};

/* Auditing.  A plane has a bit for each heap, set where the heap is common and has one index. */

enum { STRIP_HEAPS = 4096, STRIP_BYTES = STRIP_HEAPS / 8, STRIP_WORDS = STRIP_HEAPS / 64 };

/* Slices of planes, as the places of their first bits.  The first `whole` start at a whole byte. */
struct plane_rows {
  const int32_t *bit;
  size_t whole, count;
};

struct stream_loops {
  unsigned block;

  /* Gives each of the next heaps, a whole number of blocks, the least index that no row gives it.
   * Writes nibbles and labels.  Returns their number, which is less only at the limit. */
  size_t (*generate)(const struct recurrence *recurrence, struct nibbles at, size_t heaps,
                     struct marks *marks, uint16_t *labels);

  /* Adds what some shared rows give whole blocks of heaps to `ahead`, which starts as zeros and has
   * two bytes a heap for each group. */
  void (*mark_ahead)(struct nibble_rows rows, struct nibbles at, size_t heaps, unsigned groups,
                     uint8_t *ahead);

  /* Writes to `into`, for each lane, the union of the sets that lie shift[0], shift[1], ... lanes
   * further on, and to `least` the least index that this lacks.  A set is a multiple of eight
   * words, and `into` may be the sets themselves. */
  void (*unite)(const uint64_t *sets, size_t words, size_t lanes, const uint8_t *shift,
                unsigned shifts, uint64_t *into, uint16_t *least);

  /* The first of `count` heaps to which a piece gives its own label; or else `count`. */
  size_t (*first_given)(const struct near_piece *pieces, size_t piece_count, const uint16_t *labels,
                        size_t count);

  /* Writes the planes of up to NO_INDEX indices from `from` on, `stride` bytes apart, for a
   * multiple of 512 heaps. */
  void (*make_planes)(const uint16_t *labels, size_t heaps, uint8_t *planes, size_t stride,
                      unsigned from, unsigned indices);

  /* Adds the numbers of the even bits and of the odd bits that are set in so many strips. */
  void (*count_plane)(const uint8_t *plane, size_t strips, uint64_t counts[2]);

  /* Adds to a strip those bits of a plane's that `parity` has in each byte. */
  void (*add_plane)(const uint8_t *plane, uint8_t parity, uint64_t *strip);

  /* Writes the bits of a strip that no row has.  Returns a bit for each word that is not 0. */
  uint64_t (*uncovered)(struct plane_rows rows, const uint8_t *planes, const uint64_t *strip,
                        uint64_t *left);

  /* Sets hits[i] to the number of j with (one[i] ^ others[j][i]) == label, for a multiple of
   * 128 i. */
  void (*count_hits)(const uint16_t *one, const uint16_t *const *others, size_t other_count,
                     size_t count, uint16_t label, uint16_t *hits);
};

/* The loops as compiled in a file that includes generate.h, planes.h and wide.h. */
#define STREAM_LOOPS                                                                      \
  {                                                                                       \
    BLOCK, generate, mark_ahead, unite, first_given, make_planes, count_plane, add_plane, \
        uncovered, count_hits                                                             \
  }

#endif

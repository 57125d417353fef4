/* The loops that the kernel spends its time in, once for each instruction set.  Every version of a
 * loop gives the same answer.  They work on labels (see coding.h) and know nothing of games. */
#ifndef OCTAB_PRIMITIVES_H
#define OCTAB_PRIMITIVES_H

#include <string.h>

#include "kernel/coding.h"
#include "kernel/isa/rows.h"
#include "kernel/isa/stream_loops.h"

enum { FIND_BLUR = 128, FILTER_LANES = MARK_LANES, FILTER_ROWS = 16 };
enum { MOST_LISTED = 1024, LIST_SLACK = 32 };

/* A set of hashes, which are bytes: bit (h / 16) % 8 of bits[h / 128][h % 16] stands for h. */
typedef uint8_t filter_half __attribute__((vector_size(16)));
struct filter {
  filter_half bits[2];
  unsigned count;  /* of hashes added, with any repeats */
  uint8_t last[2]; /* of them */
};

/* From a table, since a store to one byte would hold up the next. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): a designator cannot be bracketed
#define HASH_BIT(h) [h][(h) / 128][(h) % 16] = 1 << (h) / 16 % 8
#define HASH_BITS_4(h) HASH_BIT(h), HASH_BIT((h) + 1), HASH_BIT((h) + 2), HASH_BIT((h) + 3)
#define HASH_BITS_16(h) \
  HASH_BITS_4(h), HASH_BITS_4((h) + 4), HASH_BITS_4((h) + 8), HASH_BITS_4((h) + 12)
#define HASH_BITS_64(h) \
  HASH_BITS_16(h), HASH_BITS_16((h) + 16), HASH_BITS_16((h) + 32), HASH_BITS_16((h) + 48)
static inline void filter_add(struct filter *filter, uint8_t hash) {
  static const _Alignas(32) uint8_t alone[256][2][16] = {HASH_BITS_64(0), HASH_BITS_64(64),
                                                         HASH_BITS_64(128), HASH_BITS_64(192)};
  filter_half bits[2];
  memcpy(bits, alone[hash], sizeof bits);
  filter->bits[0] |= bits[0];
  filter->bits[1] |= bits[1];
  filter->last[0] = filter->last[1];
  filter->last[1] = hash;
  filter->count++;
}

/* The filters of FILTER_LANES lanes: bits[i] of lane l is at bits[l % 16][i][l / 16]. */
struct filters {
  _Alignas(64) uint8_t bits[16][2][4][16];
};

/* What a bit of the answer of `filter_rows` stands for. */
static inline unsigned passed_lane(unsigned bit) { return bit / 64 % 16 + (bit & 48); }
static inline unsigned passed_row(unsigned bit) { return bit / 1024 * FILTER_ROWS + bit % 16; }

/* Labels, each as two bytes.  Both are linear in the label. */
struct label_bytes {
  uint8_t *first, *second;
};

/* Splits of a remainder.  Option i of the remainder `lane` further on is small[-i] ^ large[lane +
 * i], and has the XOR of the bytes at i and at lane + i. */
struct byte_splits {
  const uint16_t *small, *large;
  struct label_bytes small_bytes, large_bytes;
  size_t count; /* a multiple of 64, for up to MOST_RUNS words of bits */
};

/* A heap that leaves that remainder.  It seeks what its set lacks under `end`, and has all under
 * `from`.
 */
struct seeker {
  uint64_t *set;
  unsigned from, end;
};

/* The bytes of more would not fit the nearest cache. */
enum { MOST_PIECES = 2 };
struct byte_search {
  const struct byte_splits *splits;
  unsigned pieces, lane;
  unsigned limit; /* a power of two above every label, once `divide` has moved its top bit */
  const struct seeker *seekers;
  unsigned seeker_count;
};

enum lookup_result { LOOKUP_NEEDLESS, LOOKUP_IN_VAIN, LOOKUP_FOUND };

/* A quicker way than `lacking` and the filters, where there is one. */
struct byte_loops {
  /* Takes a multiple of 64 labels, from the last to the first if `reversed`.  The top bit of each
   * first becomes the bit `top`, which is above all its others. */
  void (*divide)(const uint16_t *labels, size_t count, bool reversed, unsigned top,
                 struct label_bytes bytes);

  /* Adds each option that any of the heaps seeks to the sets of all. */
  enum lookup_result (*lookup)(const struct byte_search *search);
};

struct primitives {
  /* Adds to each lane's set those of its options that are below the bound, and nothing else. */
  void (*mark)(struct rows rows, const uint16_t *remainder, struct sets sets);

  /* Seeks i < count with (up[i] ^ down[-i]) == label.  Gives count if there is none, and otherwise
   * a smaller place, within FIND_BLUR of the first such i. */
  size_t (*find)(const uint16_t *up, const uint16_t *down, size_t count, uint16_t label);

  /* Row j gives lane i the hash hash[j] ^ remainder[i - back[j]].  Writes a word for each row, and
   * sets the bit for each such hash that the lane's filter has.  The rows are a multiple of
   * FILTER_ROWS. Meanwhile it fetches the slices of the rows `ahead`, at `soon`. */
  void (*filter_rows)(const uint64_t *back, const uint8_t *hash, size_t rows,
                      const uint8_t *remainder, const struct filters *filters,
                      const uint64_t *ahead, const uint8_t *soon, uint64_t *passed);

  /* Sets bit i exactly if the filter has one[i] ^ other[i], for so many words of bits.  False
   * if none is set. */
  bool (*filter_run)(const uint8_t *one, const uint8_t *other, size_t words,
                     const struct filter *filter, uint64_t *passed);

  /* Writes a word for each of up to MOST_RUNS runs, with a bit for each option under `end` that the
   * set lacks, and writes at least those options in their places.  The end is a multiple of 16, and
   * the set can be read up to a multiple of 1,024. */
  void (*lacking)(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                  uint64_t *lacked);

  /* Adds options[list[i]], each under `end`, to the set. */
  void (*absorb)(const uint16_t *options, const uint16_t *list, size_t count, uint64_t *set,
                 unsigned end);

  /* Lists the bits that are set in up to MOST_LISTED words, and may write LIST_SLACK entries more.
   */
  size_t (*list_bits)(const uint64_t *bits, size_t words, uint16_t *list);

  /* The largest end, up to `end`, under which the set lacks at most `count` indices.  It must have
   * all those under `full`. */
  unsigned (*missing_end)(const uint64_t *set, unsigned full, unsigned count, unsigned end);

  /* Copies a multiple of 64 bytes, last to first. */
  void (*reverse)(const uint8_t *from, size_t count, uint8_t *to);

  void (*decode)(struct coding coding, uint64_t first, uint64_t count, const uint16_t *labels,
                 uint16_t *values);

  struct stream_loops stream;

  /* NULL, or gives the byte loops if this processor can run them, and else NULL. */
  const struct byte_loops *(*byte_loops)(void);
};

static inline const struct byte_loops *byte_loops_of(const struct primitives *primitives) {
  return primitives->byte_loops ? primitives->byte_loops() : NULL;
}

#endif

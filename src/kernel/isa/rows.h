/* Rows of options, and sets of them.  A lane is one of a run of consecutive heaps. */
#ifndef OCTAB_ROWS_H
#define OCTAB_ROWS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Row j gives lane i the option label[j] ^ remainder[i - back[j]]. */
struct rows {
  const uint64_t *back;
  const uint16_t *label;
  size_t count;
};

static inline struct rows rows_part(struct rows rows, size_t first, size_t most) {
  size_t left = rows.count - first;
  return (struct rows){rows.back + first, rows.label + first, left < most ? left : most};
}

/* Lanes come in groups of so many.  Marking takes MARK_ROWS across all the lanes before the next,
 * to keep them in cache. */
enum { GROUP_LANES = 32, MARK_LANES = 2 * GROUP_LANES, MARK_ROWS = 512 };

/* A set of labels for each lane, as bits. */
struct sets {
  uint64_t *bits;
  size_t stride;  /* words from one lane's set to the next: a power of two, at most 1,024 */
  unsigned lanes; /* a multiple of MARK_LANES */
  unsigned bound; /* a multiple of 16, at most 32,768; each set has room to a power of two */
  /* NULL, or by lane: options from here on are not wanted, and may be left out. */
  const uint16_t *end;
  bool lossy; /* an option that several rows give may be left out: it is only a witness */
};

/* Splits of one heap, in runs.  Option j of run i is small[64 * i + j] ^ large[64 * i + j]. */
enum { MOST_RUNS = 64 };
struct runs {
  const uint16_t *small, *large;
  size_t count;
};

/* The bytes 1, 2, 4 and on to 128, from which a shuffle picks an option's bit. */
#define POWERS UINT64_C(0x8040201008040201)

static inline void set_add(uint64_t *set, size_t member) {
  set[member / 64] |= UINT64_C(1) << member % 64;
}

static inline bool set_has(const uint64_t *set, unsigned member) {
  return set[member / 64] >> member % 64 & 1;
}

/* The least member from `from` on that a set of so many words lacks; or else its size. */
static inline unsigned set_next_missing(const uint64_t *set, unsigned count, unsigned from) {
  uint64_t among = UINT64_MAX << from % 64;
  for (unsigned word = from / 64; word < count; word++, among = UINT64_MAX)
    if (~set[word] & among) return 64 * word + (unsigned)__builtin_ctzll(~set[word] & among);
  return 64 * count;
}

#endif

/* Count, first heap and last heap for each value and heap parity: all that the invariants of a
 * run of heaps need, under any mask. */
#ifndef OCTAB_TALLY_H
#define OCTAB_TALLY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"

struct tally_entry {
  uint64_t count, first, last; /* first and last mean nothing while count is 0 */
};

/* {0} is the empty tally at heap 0; {.from = a, .to = a} the one at heap a. */
struct tally {
  uint64_t from, to;              /* heaps from..to-1 */
  unsigned span;                  /* entries: 0, or a power of two above every value */
  struct tally_entry (*entry)[2]; /* by value, then by parity of the heap */
};

/* Makes room for `value`.  These three fail only for want of memory. */
bool tally_reserve(struct tally *tally, unsigned value, struct failure *failure);

/* Counts values[0..count) as the heaps from tally->to on. */
bool tally_add(struct tally *tally, const uint16_t *values, uint64_t count,
               struct failure *failure);

/* Adds `next`, which starts at tally->to.  Appending to an empty tally makes a copy. */
bool tally_append(struct tally *tally, const struct tally *next, struct failure *failure);

void tally_free(struct tally *tally);

/* 0 for an empty tally. */
unsigned tally_max_value(const struct tally *tally);

/* The bit width of the largest value, at least 1. */
unsigned tally_width(const struct tally *tally);

#endif

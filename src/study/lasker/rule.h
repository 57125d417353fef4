/* The moves and values of Lasker's Nim, in which a move takes counters from a heap or splits it in
 * two, under a rule that restricts those moves. */
#ifndef OCTAB_STUDY_LASKER_RULE_H
#define OCTAB_STUDY_LASKER_RULE_H

#include <stdbool.h>
#include <stddef.h>

#include "study/common/window.h"

enum splits {
  SPLITS_ALL,
  SPLITS_NONE,
  SPLITS_EQUAL,
  SPLITS_UNEQUAL,
  SPLITS_ODD,  /* some part is odd */
  SPLITS_EVEN, /* both parts are even */
  SPLITS_LISTED,
};

struct lasker_rule {
  enum splits splits;
  const unsigned *size; /* SPLITS_LISTED: some part must be one of these; in rising order */
  size_t sizes;
  unsigned min_heap; /* smaller heaps do not split */
  unsigned cap;      /* the largest take; 0 for any */
};

/* Lasker's formula: the value of a heap when every move is allowed. */
uint64_t lasker_formula(uint64_t heap);

/* Writes the smaller part of each split of `heap`, at most heap / 2 of them, and counts them. */
unsigned lasker_splits(const struct lasker_rule *rule, unsigned heap, unsigned *parts);

/* The least heap that a take from `heap` may leave. */
static inline unsigned lasker_least_left(const struct lasker_rule *rule, unsigned heap) {
  return rule->cap && rule->cap < heap ? heap - rule->cap : 0;
}

/* Every option of a heap up to `last` is worth less than this. */
size_t lasker_value_bound(unsigned last);

/* G(0..last), for the caller to free.  It counts heaps on the meter. */
unsigned *lasker_values(const struct lasker_rule *rule, unsigned last);

/* For a capped rule and a hit without saltus: the heap to which the hit must hold to be proved. */
unsigned lasker_proof_heap(const struct lasker_rule *rule, struct hit hit);

#endif

/* Tables are strongly autocorrelated, so some rows supply witnesses far more often than others. */
#ifndef OCTAB_RANK_H
#define OCTAB_RANK_H

#include "kernel/sample.h"

enum { MAX_LEVELS = 23 };

/* Levels of rows that double in size and fall in usefulness, each rising for the cache's sake.
 * The first has a row for every two indices. */
struct ranked_rows {
  uint64_t *back;
  uint16_t *label;
  unsigned levels;
  size_t start[MAX_LEVELS + 1];
};

static inline struct rows ranked_levels(const struct ranked_rows *ranked, unsigned from,
                                        unsigned to) {
  size_t first = ranked->start[least(from, ranked->levels)];
  if (!ranked->back) return (struct rows){0};
  return (struct rows){ranked->back + first, ranked->label + first,
                       ranked->start[least(to, ranked->levels)] - first};
}

/* Makes room in an empty list.  False for want of memory. */
bool ranked_reserve(struct ranked_rows *ranked, size_t rows);
void ranked_free(struct ranked_rows *ranked);

/* Ranks the common heaps past the cut and under `end`, or in a sweep all those heaps, as witnesses
 * of rare values. */
bool rank_witnesses(const struct sample *sample, uint64_t end, struct ranked_rows *ranked,
                    struct failure *failure);

/* Sorts rising rows, which give options of one class, into an empty list. */
bool rank_rows(const struct sample *sample, struct rows rows, bool common,
               struct ranked_rows *ranked, struct failure *failure);

#endif

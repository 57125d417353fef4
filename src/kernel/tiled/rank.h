/* Tables are strongly autocorrelated, so some rows supply witnesses far more often than others. */
#ifndef OCTAB_RANK_H
#define OCTAB_RANK_H

#include "kernel/tiled/sample.h"

enum { MAX_LEVELS = MAX_ROW_SETS - 1 };

/* Levels of rows that double in size and fall in usefulness, each rising for the cache's sake.
 * The first has a row for every two indices. */
struct ladder {
  uint64_t *back;
  uint16_t *code;
  unsigned levels;
  size_t start[MAX_LEVELS + 1];
};

static inline struct rows ladder_rows(const struct ladder *ladder, unsigned from, unsigned to) {
  size_t first = ladder->start[least(from, ladder->levels)];
  if (!ladder->back) return (struct rows){0};
  return (struct rows){ladder->back + first, ladder->code + first,
                       ladder->start[least(to, ladder->levels)] - first};
}

/* Makes room in an empty ladder.  False for want of memory. */
bool ladder_reserve(struct ladder *ladder, size_t rows);
void ladder_free(struct ladder *ladder);

/* Sorts rising rows, which give options of one class, into an empty ladder. */
bool rank_rows(const struct sample *sample, struct rows rows, bool common, struct ladder *ladder,
               struct failure *failure);

#endif

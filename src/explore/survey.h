/* Computes the first values of every short code, and finds which codes share a sequence. */
#ifndef OCTAB_SURVEY_H
#define OCTAB_SURVEY_H

#include "base/hash.h"
#include "catalogue/figure.h"
#include "game/cousin.h"

struct surveyed {
  struct game game;
  struct cousin_key cousin_key;
  uint64_t heaps; /* fewer than asked if a period was proved */
  struct maybe figure[FIGURE_COUNT];
  const char *regime; /* periodic, tiny, settled, churning or dense */

  unsigned zeros;       /* heaps before the first value that is not 0 */
  struct hash sequence; /* of the values from there on */

  /* Games with one sequence form a list, which starts at the standard one. */
  struct surveyed *standard, *next_copy;
};

static inline size_t survey_size(unsigned digits) { return (size_t)2 << 3 * digits; }

/* G(n) of the game is G(n - shift) of its standard one. */
static inline int survey_shift(const struct surveyed *row) {
  return (int)row->zeros - (int)row->standard->zeros;
}

struct survey_plan {
  unsigned digits, threads;
  uint64_t heaps;
  bool figures;     /* else the rows only say which games share a sequence, which is quicker */
  struct stop stop; /* any of the threads may poll it */
};

/* Fills survey_size(plan.digits) rows, in order of code.  Shows its progress. */
bool survey(struct survey_plan plan, struct surveyed *rows, struct failure *failure);

#endif

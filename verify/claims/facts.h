// What is known of the heaps that are checked.
#ifndef VERIFY_FACTS_H
#define VERIFY_FACTS_H

#include "read/table.h"

typedef struct {
  const Table *table;
  const Game *game;
  uint64_t heaps, period, preperiod, proved, rows_matched;
  uint64_t new_from;      // the last published limit below `heaps`, or 0
  Tally *tally, *old;     // of all heaps, and of those below summary_from
  Class class;            // the one reported, which says which heaps level `rare` recomputes
  uint64_t summary_from;  // where a summary says that the new heaps begin, or 0
  bool by_window;         // the period is not one that Guy and Smith's theorem proves
  uint64_t figure[FIGURES];
} Facts;

// Whether Guy and Smith's theorem can prove the claimed period from so many heaps.
static inline bool theorem_reaches(const Facts *facts, uint64_t heaps) {
  uint64_t start = MAX(MIN(facts->preperiod, MAX_HEAPS), 1), period = MIN(facts->period, MAX_HEAPS);
  return !facts->game->grundy && 2 * start + 2 * period + facts->game->places <= heaps;
}

#endif

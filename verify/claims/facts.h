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
  uint64_t figure[FIGURES];
} Facts;

#endif

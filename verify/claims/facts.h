// What is known of the heaps that are checked.
#ifndef VERIFY_FACTS_H
#define VERIFY_FACTS_H

#include "core/period.h"
#include "read/catalogue.h"
#include "read/table.h"

typedef struct {
  const Table *table;
  const Game *game;
  uint64_t heaps;
  uint64_t period, preperiod, proved;  // the period to examine, or 0; and the heaps that prove it
  uint64_t new_from;                   // the last published limit below `heaps`, or 0
  Tally tally, old;                    // of all heaps, and of those below summary_from
  Class class;            // the one reported, which says which heaps level `rare` recomputes
  RareHeaps rare;         // those that the depth counts, and that the checks list
  uint64_t summary_from;  // where a summary says that the new heaps begin, or 0
  bool by_window;         // the period is not one that Guy and Smith's theorem proves
  uint64_t figure[FIGURES];
  PublishedRow *rows;  // the game's published ones
  size_t row_count;
} Facts;

// The heaps from which Guy and Smith's theorem proves the claimed period.
static inline uint64_t theorem_needs(const Facts *facts) {
  return guy_and_smith(facts->game, facts->period, facts->preperiod).heaps;
}

// Whether this call, if it passes, shows all of heaps 0..heaps-1 to be right.
static inline bool proves_first(uint64_t heaps) {
  return settings.level == FULL && verdict.from == 0 && verdict.to >= heaps;
}

#endif

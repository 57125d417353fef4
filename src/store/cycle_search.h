/* Searches a window for a period, by finding two heaps at which the game is in the same state.  The
 * state at a heap is the run of values before it that fixes all later ones (see game/cycle.h).  The
 * search needs only the waypoints and the newest segments, so a stop loses none of its work. */
#ifndef OCTAB_STORE_CYCLE_SEARCH_H
#define OCTAB_STORE_CYCLE_SEARCH_H

#include "store/store.h"

/* Starts as {0}. */
struct cycle_search {
  struct anchor_index *index;
  uint64_t scanned; /* the segments before this one have been searched */
  /* The match, unless `shift` is 0: the state at `heap` comes again `shift` heaps later. */
  uint64_t heap, shift;
  uint64_t from; /* the preperiod for the criterion: `heap`, or where the tail begins */
};

/* Searches the segments that were sealed since the last call, if the table has dropped any. */
bool cycle_search_scan(struct cycle_search *search, struct store *store, struct failure *failure);

/* Whether there is a match, with enough heaps after it for Flammenkamp's criterion. */
bool cycle_search_is_proof(const struct cycle_search *search, const struct store *store);

/* Once that is so, this finds the least period and preperiod. */
bool cycle_search_conclude(const struct cycle_search *search, struct store *store,
                           struct periodicity *found, struct failure *failure);

/* The search may be used again, and then starts at the first segment after the dropped ones. */
void cycle_search_free(struct cycle_search *search);

#endif

/* `keep: window`: where waypoints go, which segments may be dropped, and bringing them back. */
#ifndef OCTAB_WINDOW_H
#define OCTAB_WINDOW_H

#include "store/store.h"

/* A waypoint holds this many values more than a replay needs, for the search for a period. */
enum { WAYPOINT_EXTRA = 2048 };

/* The length of the legs, in heaps, between waypoints of `size` bytes near `heap`. */
uint64_t window_leg(uint64_t heap, uint64_t length, uint64_t size);

/* Doubles the head and the tail by replay, for a heap that cannot be settled without more.
 * Repeated, this restores every heap. */
bool window_widen(struct store *store, struct failure *failure);

/* Restores what a table cut to `heaps` must keep.  The caller then cuts it. */
bool window_move_back(struct store *store, uint64_t heaps, struct failure *failure);

/* Comes before heaps are added: `tally` is of the longer table, and `depth` bounds theirs. Restores
 * segments and gives up waypoints, if they call for that. */
bool window_admit(struct store *store, const struct tally *tally, uint64_t depth,
                  struct failure *failure);

/* Whether a segment that has just filled is likely to be dropped while it is still in memory. */
bool window_may_wait(const struct store *store);

/* Comes after a segment has filled: adds a waypoint if one is due, and drops what it may. */
bool window_advance(struct store *store, struct failure *failure);

#endif

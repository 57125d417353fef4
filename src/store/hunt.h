/* The search for a period in a window.  It keeps nothing on disk, as the waypoints are all that it
 * needs; so it loses nothing by a stop. */
#ifndef OCTAB_HUNT_H
#define OCTAB_HUNT_H

#include "store/store.h"

/* Starts as {0}. */
struct hunt {
  struct index *index;
  uint64_t scanned; /* the segments before this one have been looked at */
  /* Unless `shift` is 0, the state before `heap` comes again so much later. */
  uint64_t heap, shift;
};

/* Looks at the segments that were sealed since the last call, once the table has dropped any. */
bool hunt_scan(struct hunt *hunt, struct store *store, struct failure *failure);

/* Whether there is a match, and enough heaps past it for Flammenkamp's criterion. */
bool hunt_is_ripe(const struct hunt *hunt, const struct store *store);

/* Then gives the least period and preperiod, which the table's heaps prove. */
bool hunt_conclude(const struct hunt *hunt, struct store *store, struct periodicity *found,
                   struct failure *failure);

/* It may be used again, and then goes over the kept heaps once more. */
void hunt_free(struct hunt *hunt);

#endif

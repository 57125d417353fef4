/* The near step of a tile: the mex of each heap in turn.  The least value missing from the heap's
 * sets is struck off if a near split or a far one gives it, and is the heap's value if none does.
 * So every smaller value has a witness, and the value itself has been sought in every option that
 * could have it. */
#ifndef OCTAB_NEAR_H
#define OCTAB_NEAR_H

#include "kernel/tiled/tile.h"

/* What the near step alone changes, on one thread at a time. */
struct frontier {
  uint64_t heaps;
  uint16_t *codes; /* the table's */
  struct rare_heaps *rare;
  struct scarce *scarce;
  uint64_t depth;
  uint64_t wasted; /* splits that far steps scanned for a value that a near split then gave */
};

enum finish {
  FINISHED,
  INTERRUPTED, /* a heap has changed what the batch relies on */
  BLOCKED,     /* the next heap was stopped, or needs a thread that works alone, which may fail */
  OVERFLOWED,  /* the next heap's value passes 65,535 */
};

enum finish near_step(const struct batch *batch, struct tile *tile, struct frontier *frontier,
                      struct watch *watch);

#endif

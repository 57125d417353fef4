/* The near step of a tile: the mex of each heap in turn.  The least value missing from the heap's
 * sets is struck off if a near split or a far one gives it, and is the heap's value if none does.
 * So every smaller value has a witness, and the value itself has been sought in every option that
 * could have it. */
#ifndef OCTAB_NEAR_H
#define OCTAB_NEAR_H

#include "kernel/tiled/tile.h"

/* What the near step alone changes, on one thread at a time. */
struct table_growth {
  uint64_t heaps;
  uint16_t *labels; /* the table's */
  struct rare_heaps *rare;
};

enum finish {
  FINISHED,
  INTERRUPTED, /* a heap has changed what the batch relies on */
  BLOCKED,     /* the next heap was stopped, or needs a thread that works alone, which may fail */
  OVERFLOWED,  /* the next heap's value passes 65,535 */
};

/* Does ahead of the near step what the first `finished` heaps allow.  It settles each heap's
 * candidate against every split but those with a part that is not finished. */
void near_advance(const struct batch *batch, struct tile *tile, uint64_t finished,
                  struct search_state *search);

enum finish near_step(const struct batch *batch, struct tile *tile, struct table_growth *growth,
                      struct search_state *search);

#endif

/* Witness rows learned on the way.  In a nearly periodic table the witnesses of a value can all lie
 * very deep, yet a part of one goes on giving that value to many later heaps.  So both parts of a
 * deep witness are marked as rows for a while.  They add true options only, and prove
 * no absence. */
#ifndef OCTAB_LEARNED_H
#define OCTAB_LEARNED_H

#include "kernel/tiled/tile.h"

/* Takes the parts of a far split of `remainder`, if the plan learns from so deep a one, and marks
 * them across the tile. */
void learned_add(const struct batch *batch, struct tile *tile, uint64_t remainder, uint64_t part);

/* Marks the rows across a new tile, and forgets those whose time is up. */
void learned_mark(const struct batch *batch, struct tile *tile);

#endif

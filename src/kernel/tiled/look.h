/* The ways to look at a set of rows.  Across the lanes of a tile, a row is one slice of the table
 * XOR a constant. */
#ifndef OCTAB_LOOK_H
#define OCTAB_LOOK_H

#include "kernel/tiled/tile.h"

/* `remainder` stands for the tile's first heap, as if nothing were taken.  `ends` may be NULL. */
void look_marked(const struct batch *batch, const struct tile *tile, struct rows rows,
                 const uint16_t *remainder, bool common, const uint16_t *ends);

void look_shared(const struct batch *batch, const struct tile *tile, struct rows rows, bool common,
                 const uint16_t *ends);

/* For rare rows: adds every option that is in its heap's filter, and some more, unless it is
 * stopped.  Gives the number that passed. */
uint64_t look_filtered(const struct batch *batch, struct tile *tile, struct rows rows,
                       struct search_state *search);

/* Adds one heap's options of the class, whatever their size. */
void look_alone(const struct batch *batch, struct rows rows, const uint16_t *remainder,
                uint64_t *set);

#endif

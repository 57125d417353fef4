/* Whether a far split of one heap gives one code.  The answer is exact, or is that there is none
 * yet. */
#ifndef OCTAB_SEARCH_H
#define OCTAB_SEARCH_H

#include "kernel/tiled/tile.h"

enum answer { ABSENT, PRESENT, UNKNOWN };

/* Goes along the splits, from where the lane's lead stands to `depth`, and moves the lead on. */
enum answer search_splits(const struct batch *batch, struct tile *tile, unsigned lane,
                          uint64_t depth);

/* Marks one lane's options below `indices`. */
void search_mark(struct slices slices, uint64_t *set, unsigned indices);

/* For a common index, whose options all have a rare part: marks, for this lane alone, each level
 * that is not cleared that far. */
enum answer search_rare_rows(const struct batch *batch, struct tile *tile, unsigned lane,
                             unsigned index);

#endif

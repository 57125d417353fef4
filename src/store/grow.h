/* Adding heaps to a table.  A window drops segments as they fill, which bounds the disk without any
 * save; see docs/long-runs.md for what is kept. */
#ifndef OCTAB_GROW_H
#define OCTAB_GROW_H

#include "store/store.h"

/* Adds the next `count` heaps, of whose depth nothing is known. */
bool store_append(struct store *store, const uint16_t *values, uint64_t count,
                  struct failure *failure);

/* Adds the heaps up to tally->to, without counting them again: `tally` is of the whole longer
 * table, as a kernel has it, and `depth` bounds the depth of the new heaps.  They may not pass the
 * end of the segment under way.  `values` is asked only for them. */
bool store_catch_up(struct store *store, struct source values, const struct tally *tally,
                    uint64_t depth, struct failure *failure);

#endif

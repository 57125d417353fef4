/* Checks a table on resuming, by comparing its last few heaps with newly computed ones. */
#ifndef OCTAB_JOB_LAST_HEAPS_H
#define OCTAB_JOB_LAST_HEAPS_H

#include "results/record.h"
#include "store/store.h"

/* Fills *tally, which the caller frees, with that of all but the table's last few heaps. */
bool last_heaps_tally(struct store *store, struct tally *tally, struct failure *failure);

/* Compares the heaps from `from` on with those computed `again`.  If they differ, makes *wrong a
 * failed check, with texts in the pool. */
bool last_heaps_compare(struct store *store, struct source again, uint64_t from,
                        struct check *wrong, struct pool *pool, struct failure *failure);

#endif

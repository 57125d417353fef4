/* Making a table shorter, without deleting what it held. */
#ifndef OCTAB_REWIND_H
#define OCTAB_REWIND_H

#include "store/store.h"

/* Shortens the table to `heaps`, recounts it, saves, and moves the later heaps to aside/.  Among
 * dropped heaps it goes to the start of a segment, since a replay of the one at fault would miss
 * its hash.  Does nothing to a table that is no longer than `heaps`. */
bool store_rewind(struct store *store, uint64_t heaps, struct stop stop, struct failure *failure);

/* The part of that which is done in memory.  The caller replaces both saves before adding
 * a heap. */
bool store_shorten(struct store *store, uint64_t heaps, struct failure *failure);

#endif

/* Rebuilds `hashes` or `waypoints`, so that damage to either costs a table no heaps.  A run also
 * rebuilds `hashes` to list the unlisted segments again.  The store uses the new file at once, but
 * that has a temporary name until rebuild_commit(). */
#ifndef OCTAB_REBUILD_H
#define OCTAB_REBUILD_H

#include "store/state.h"

/* Lists the hashes of the first `segments` segments; with `keep_unlisted`, only of those that the
 * manifest lists.  It copies those of the old file that it can trust, and works the others out from
 * the values.  After a failure the store's list is as it was. */
bool rebuild_hashes(struct store *store, uint64_t segments, bool keep_unlisted,
                    struct failure *failure);

/* Keeps the waypoints that are still good, so a leg grows longer where one is lost.  No segment may
 * be unlisted. */
bool rebuild_waypoints(struct store *store, struct failure *failure);

/* Renames any new files over the old. */
bool rebuild_commit(struct store *store, struct failure *failure);

/* Removes any new files that are not committed. */
void rebuild_abandon(const char *folder);

#endif

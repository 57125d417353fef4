/* Makes `hashes` or `waypoints` anew when it is damaged, so that neither costs a table any heaps.
 * The new file has a temporary name until mend_place(). */
#ifndef OCTAB_MEND_H
#define OCTAB_MEND_H

#include "store/state.h"

/* Takes the hashes of each leg that gives its leg hash, and works out the others from
 * the values. */
bool mend_hashes(struct store *store, struct failure *failure);

/* Keeps the waypoints that are still good.  Legs grow longer where one is lost. */
bool mend_waypoints(struct store *store, struct failure *failure);

/* Gives a journal its own name, if it has a temporary one. */
bool mend_place(const char *folder, const char *name, struct journal *journal,
                struct failure *failure);

/* Removes the new files that have not got theirs. */
void mend_abandon(const char *folder);

#endif

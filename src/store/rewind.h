/* Makes a writer's table shorter, in memory. */
#ifndef OCTAB_REWIND_H
#define OCTAB_REWIND_H

#include "store/saves.h"

/* If `heaps` lies in a dropped segment, it goes back to the start of that.  The caller must call
 * saves_replace() before it adds a heap. */
bool rewind_table(struct writer *writer, uint64_t heaps, struct failure *failure);

#endif

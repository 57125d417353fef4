/* Takes a table to its goal: through each gate, to the target or a proved period. */
#ifndef OCTAB_GOAL_H
#define OCTAB_GOAL_H

#include "job/run.h"

/* The goal, if the published period turns out to be right.  The table need not be open yet. */
uint64_t goal_likely(const struct run *run);

/* First has the check that stands against the table made again, if there is one.  Sets *heaps to
 * the size that the results are to describe, and *proved if that size proves a period. */
bool goal_reach(struct run *run, uint64_t *heaps, bool *proved);

#endif

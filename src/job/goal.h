/* The main loop of a run: extends a table through each gate, to the target or a period. */
#ifndef OCTAB_GOAL_H
#define OCTAB_GOAL_H

#include "job/checker.h"
#include "job/extender.h"

/* Where the job will end, if the published period turns out to be right.  `facts` is NULL for a
 * table that does not exist yet. */
uint64_t goal_likely(const struct job *job, const struct store_facts *facts);

/* Runs the loop, and sets *ending to what the results are to describe.  A check that failed before
 * is repeated as soon as the table has the heaps for it. */
bool goal_reach(struct extender *extender, struct ending *ending);

#endif

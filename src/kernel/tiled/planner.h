/* Makes a plan from the heaps just before it.  It need not be trusted: see plan_flaw(). */
#ifndef OCTAB_PLANNER_H
#define OCTAB_PLANNER_H

#include "kernel/tiled/tune.h"

struct planned {
  struct plan plan;
  struct materials materials;
  double seconds; /* for a heap, on one thread; 0 if that was not timed */
};

/* For the ledger's coding.  `fed` is the most threads that would not just wait for the near step.
 * Whether or not it fails, planned_free() must follow. */
bool plan_table(const struct ledger *ledger, struct means means, unsigned fed,
                struct experience *experience, struct planned *planned, struct stop stop,
                struct failure *failure);
void planned_free(struct planned *planned);

#endif

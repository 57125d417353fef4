/* Makes a plan from the heaps just before it.  It need not be trusted: see plan_flaw(). */
#ifndef OCTAB_PLANNER_H
#define OCTAB_PLANNER_H

#include "kernel/tiled/knobs.h"

struct planned {
  struct plan plan;
  struct materials materials;
};

/* For the ledger's coding.  `fed` is the most threads that would not just wait for the near step.
 * Whether or not it fails, planned_free() must follow. */
bool plan_table(const struct ledger *ledger, struct means means, unsigned fed, struct knobs knobs,
                struct planned *planned, struct stop stop, struct failure *failure);
/* Fits the plan's bound to the latest heaps, since values drift up as the table grows.  Returns
 * whether the plan changed. */
bool planned_follow(const struct ledger *ledger, struct knobs knobs, struct planned *planned);

void planned_free(struct planned *planned);

#endif

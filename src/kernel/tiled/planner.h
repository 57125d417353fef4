/* Makes a plan from the heaps just before it.  It need not be trusted: see plan_flaw(). */
#ifndef OCTAB_PLANNER_H
#define OCTAB_PLANNER_H

#include "kernel/tiled/knobs.h"

struct planned {
  struct plan plan;
  struct plan_ranking ranking;
};

/* For the table's coding.  Whether or not it fails, planned_free() must follow. */
bool plan_table(const struct table_state *state, struct resources resources, struct knobs knobs,
                struct planned *planned, struct stop stop, struct failure *failure);

/* Fits the ranking's bound to the latest heaps, since values drift up as the table grows. */
void planned_follow(const struct table_state *state, struct planned *planned);

void planned_free(struct planned *planned);

#endif

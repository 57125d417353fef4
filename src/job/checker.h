/* Decides which checks a job's table still needs, has the verifier make them, and records the
 * verdicts.  A check that fails is recorded too, and the function is then false. */
#ifndef OCTAB_JOB_CHECKER_H
#define OCTAB_JOB_CHECKER_H

#include "job/table.h"
#include "job/verifier.h"

/* The gates up to `heaps`, the check of a period found in `heaps` heaps, and the last check of a
 * run.  Each is skipped if the record shows that it has passed. */
bool check_gates(struct job_table *table, uint64_t heaps);
bool check_period(struct job_table *table, uint64_t heaps);
bool check_end(struct job_table *table, const struct summary *summary);

/* Repeats a check that failed.  The table must have the heaps for it. */
bool check_again(struct job_table *table, const struct check *failed);

/* Dates the check and records it.  If it failed, also sets the results aside. */
bool check_record(struct job_table *table, struct check *check);

/* Sets the game's results aside, for when their table may be wrong. */
bool check_set_results_aside(struct job_table *table);

#endif

/* Decides which checks a table still needs, has the verifier make them, and records
 * the verdicts. */
#ifndef OCTAB_CHECKS_H
#define OCTAB_CHECKS_H

#include "job/run.h"

/* These three do nothing that the record shows to be done. */
bool check_gates(struct run *run, uint64_t heaps);
bool check_period(struct run *run, uint64_t heaps);
bool check_end(struct run *run, uint64_t heaps, bool period_proved);

/* Repeats the failed check that stands against the table, which must have the heaps for it. */
bool check_again(struct run *run);

/* Dates the check and records it.  If it failed, removes the results and is false. */
bool check_record(struct run *run, struct check *check);

#endif

/* Does one job: opens its table, extends it, has it verified and writes the results. */
#ifndef OCTAB_JOB_H
#define OCTAB_JOB_H

#include "job/settings.h"
#include "results/summary.h"

struct outcome {
  struct summary summary;
  enum level level; /* the level at which a verdict holds for the whole summary */
};

/* `command_start` is the clock_seconds() from which a campaign's time limit counts.  Logs to
 * stderr; call interrupt_catch() before. */
bool job_run(const struct job *job, double command_start, struct outcome *outcome,
             struct failure *failure);

/* The exit status of two jobs together: a stop, or else a failed check, or else any failure. */
enum status job_more_urgent(enum status a, enum status b);

#endif

/* Runs an atlas: extends every standard game to a period or to its target, and writes a line of
 * results for each.  Its only state is the tables, so it resumes as any job does. */
#ifndef OCTAB_ATLAS_H
#define OCTAB_ATLAS_H

#include "job/atlas_plan.h"
#include "job/settings.h"

/* Runs the job `pattern` for each game, and writes atlas.csv in its results if `write` is true.
 * `command_start` is as for job_run(). */
bool atlas_run(const struct atlas_plan *plan, const struct job *pattern, const struct game *games,
               size_t count, bool write, double command_start, struct failure *failure);

#endif

/* Starts a job's table as a copy of someone else's: the key `from`. */
#ifndef OCTAB_INHERIT_H
#define OCTAB_INHERIT_H

#include "job/settings.h"

/* Creates the table at `path` from job->from, which is never changed.  The copy must match the
 * source's hashes.  It gets none of the source's checks, so all its gates are made again. */
bool inherit_table(const struct job *job, const char *path, struct stop stop,
                   struct failure *failure);

#endif

/* Moves results that a run would otherwise overwrite to <results>/aside/NAME-1, NAME-2 and so on,
 * and decides when that is needed.  octab never empties that folder. */
#ifndef OCTAB_RESULTS_ASIDE_H
#define OCTAB_RESULTS_ASIDE_H

#include <limits.h>

#include "results/summary.h"

/* Whether something of the old result is missing from the new one: its period, some of its heaps,
 * or its level. */
bool result_is_lost(const struct summary *old, enum level old_level, const struct summary *new,
                    enum level new_level);

/* Creates the next folder for `name`, puts its path in `aside`, and moves there those of the
 * `files` that `folder` has. */
bool aside_move(const char *results, const char *name, const char *folder, const char *const *files,
                size_t count, char aside[PATH_MAX], struct failure *failure);

#endif

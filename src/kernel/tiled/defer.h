/* Proposes to defer the rare rows whose options with frequent partners are hardly ever in doubt.
 * They are then marked with scarce partners alone (scarce.h), and looked at for the odd heap that
 * needs more. */
#ifndef OCTAB_DEFER_H
#define OCTAB_DEFER_H

#include "kernel/tiled/rank.h"

/* Leaves *scarce NULL if too few rows qualify.  Otherwise copies the rows to the empty ladder
 * `divided`, whose last level has the deferred ones. */
bool defer_rows(const struct sample *sample, const struct ladder *rare, struct ladder *divided,
                struct scarce **scarce, struct failure *failure);

#endif

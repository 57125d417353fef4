/* One batch of heaps under a plan: all that must be done on one thread around the pipeline. */
#ifndef OCTAB_BATCH_H
#define OCTAB_BATCH_H

#include "kernel/tiled/pipeline.h"

/* Adds heaps to the table and its tally, up to `to` at most; there must be room for them.
 * *far_depth is adjusted for the next batch. */
bool batch_run(struct work *work, const struct plan *plan, struct pipeline *pipeline, uint64_t to,
               uint64_t *far_depth, struct stop stop, struct failure *failure);

#endif

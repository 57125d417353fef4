/* Shares the steps of a batch's tiles among threads. */
#ifndef OCTAB_PIPELINE_H
#define OCTAB_PIPELINE_H

#include "kernel/tiled/near.h"

struct pipeline;

/* NULL for want of memory. */
struct pipeline *pipeline_create(const struct plan *plan, const float nominees[GROUPS]);
void pipeline_free(struct pipeline *pipeline);

/* Some tile, for what it has learned. */
const struct tile *pipeline_tile(const struct pipeline *pipeline);

struct outcome {
  enum finish finish;
  bool stopped;
  uint64_t scanned;                 /* splits, by the far steps */
  double far_seconds, near_seconds; /* over all the tiles finished */
};

/* Ends early after about a second, so that the caller can count the heaps.  If `alone` has a table,
 * only the caller works. */
struct outcome pipeline_run(struct pipeline *pipeline, const struct batch *batch,
                            struct frontier *frontier, struct watch alone);

#endif

/* Shares the steps of a batch's tiles among threads. */
#ifndef OCTAB_PIPELINE_H
#define OCTAB_PIPELINE_H

#include "kernel/tiled/near.h"

struct pipeline;

/* NULL for want of memory. */
struct pipeline *pipeline_create(const struct plan *plan, const float nominees[QUOTAS]);
void pipeline_free(struct pipeline *pipeline);

/* Some tile, for what it has learned. */
const struct tile *pipeline_tile(const struct pipeline *pipeline);

struct outcome {
  enum finish finish;
  bool stopped;
  uint64_t scanned;                /* splits, by the far steps */
  double near_seconds, seconds[2]; /* over the tiles finished; the latter by their batch */
  uint64_t tiles;
};

/* The tiles follow the two batches in turn, which differ at most in the knobs of their plans.  Ends
 * early after about `seconds`.  If `alone` has a table, only the caller works. */
struct outcome pipeline_run(struct pipeline *pipeline, const struct batch batches[2],
                            double seconds, struct frontier *frontier, struct watch alone);

#endif

/* Takes a batch of tiles through the wavefront.  A tile's first step is its far step; each later
 * one settles its heaps' candidates against the splits that have become known; the last is its near
 * step. A tile is begun only once the tile `plan->tiles` before it is finished, which is what makes
 * its far splits far. */
#ifndef OCTAB_PIPELINE_H
#define OCTAB_PIPELINE_H

#include "kernel/tiled/near.h"
#include "kernel/tiled/tune.h"

struct pipeline;

/* Checks the plan, with all its ranked rows.  NULL on failure. */
struct pipeline *pipeline_create(struct table_state *state, struct planned *planned,
                                 const float quota[GROUPS], struct failure *failure);
void pipeline_free(struct pipeline *pipeline);

/* Some tile, for what it has learned. */
const struct tile *pipeline_tile(const struct pipeline *pipeline);

/* The largest heap among the witness rows. */
uint64_t pipeline_deepest_row(const struct pipeline *pipeline);

struct pipeline_job {
  struct batch batch; /* each tile has its own plan in place of this one's */
  struct tuner *tuner;
  struct workers *workers;
  double seconds; /* after about so long it ends early */
  bool alone;     /* one thread works, and so may read what is not resident */
  struct stop stop;
};

struct outcome {
  enum finish finish;
  uint64_t scanned; /* splits, by the far steps */
  uint64_t wasted;  /* of those, for a value that a near split then gave */
  double seconds;   /* of all threads together */
};

/* Adds the heaps that it finishes to the table, even if it then fails or is stopped. */
bool pipeline_run(struct pipeline *pipeline, struct pipeline_job job, struct outcome *outcome,
                  struct failure *failure);

#endif

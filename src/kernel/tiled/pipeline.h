/* Runs the tiles of a batch on many threads. */
#ifndef OCTAB_PIPELINE_H
#define OCTAB_PIPELINE_H

#include "kernel/tiled/tile.h"

struct pipeline;

/* For as long as the plan lasts.  NULL if memory runs out. */
struct pipeline *pipeline_create(const struct plan *plan);
void pipeline_free(struct pipeline *pipeline);

/* The learned rows that its tiles hold. */
uint64_t pipeline_learned(const struct pipeline *pipeline);

struct outcome {
  enum finish finish;
  uint64_t heaps;            /* now in the table */
  uint64_t searched, wasted; /* splits, by far steps */
};

/* Finishes heaps from batch->from on, for about a tenth of a second. */
struct outcome pipeline_run(struct pipeline *pipeline, const struct batch *batch);

#endif

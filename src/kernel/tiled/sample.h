/* Finished heaps to learn from: which rows supply scarce witnesses, and what each way of treating
 * a level would have cost.  Nothing learned here can make a value wrong. */
#ifndef OCTAB_SAMPLE_H
#define OCTAB_SAMPLE_H

#include "kernel/tiled/plan.h"

struct sample {
  const struct work *work;
  const struct plan *plan;
  bool common;    /* the class of the options that the rows are to give */
  uint64_t span;  /* heaps are drawn from the last so many; the rows fit them all */
  uint64_t count; /* how many to draw */
  struct stop stop;
};

static inline uint64_t sample_heap(const struct sample *sample, uint64_t number) {
  return sample->work->table.heaps - 1 -
         (number * UINT64_C(0x9e3779b97f4a7c15) >> 24) % sample->span;
}

/* The number of indices in the class whose values lie below the heap's own. */
unsigned sample_needs(const struct sample *sample, uint64_t heap);

/* Takes out of the rare rows those that are better deferred, if any. */
bool defer_rows(const struct sample *sample, struct rows *rows, struct deferral *deferral,
                struct failure *failure);
void deferral_free(struct deferral *deferral);

/* Sorts the rows into the ladder's levels. */
bool rank_rows(const struct sample *sample, struct rows rows, struct ladder *ladder,
               struct failure *failure);

/* Gives each level the method that would have been cheapest. */
bool choose_methods(const struct sample *sample, struct ladder *ladder, struct failure *failure);

#endif

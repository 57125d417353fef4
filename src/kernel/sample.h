/* Finished heaps to learn from.  Nothing learned from them can make a value wrong. */
#ifndef OCTAB_SAMPLE_H
#define OCTAB_SAMPLE_H

#include "kernel/state.h"

struct sample {
  const struct table_state *state;
  struct resources resources;
  unsigned threads; /* that may share the learning */
  unsigned indices; /* of one class: a power of two above those of every heap */
  uint64_t cut;     /* only parts larger than this are to be learned of */
  uint64_t span;    /* heaps are drawn from the last so many; the rows fit them all */
  struct stop stop;
};

static inline uint64_t sample_heap(const struct sample *sample, uint64_t number) {
  return sample->state->table.heaps - 1 -
         (number * UINT64_C(0x9e3779b97f4a7c15) >> 24) % sample->span;
}

static inline unsigned sample_label(const struct sample *sample, uint64_t number) {
  return *table_tail(&sample->state->table, sample_heap(sample, number));
}

/* The number of indices in a class whose values lie below the heap's own. */
unsigned sample_needs(const struct sample *sample, uint64_t heap, bool common);

/* Adds the options that the rows give the heap to `counts`; counts[indices] has the other class. */
void sample_count(const struct sample *sample, struct rows rows, uint64_t heap, uint32_t *counts);

#endif

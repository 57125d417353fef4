/* Chooses among plans by timing them on the last heaps of the table, as FFTW does with its own. */
#ifndef OCTAB_TUNE_H
#define OCTAB_TUNE_H

#include "kernel/tiled/knobs.h"
#include "kernel/tiled/tile.h"

/* What one plan hands on to the next. */
struct experience {
  struct knobs knobs;
  unsigned next_knob;
  float nominees[GROUPS];
};

struct experience no_experience(void);

/* Turns the knobs while that gains, for a few percent of the time that the heaps ahead will take,
 * and applies them.  Gives the seconds for a heap, or 0 if nothing could be timed. */
double tune(const struct sample *sample, const struct materials *materials,
            struct experience *experience, struct plan *plan);

#endif

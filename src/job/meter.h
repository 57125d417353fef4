/* Reports a run's progress, on stderr and to `octab status`. */
#ifndef OCTAB_JOB_METER_H
#define OCTAB_JOB_METER_H

#include "base/progress.h"
#include "job/forecast.h"
#include "kernel/kernel.h"

/* A meter of {0} reports nothing. */
struct meter {
  const struct game *game;
  const char *table;
  int live; /* the file that `octab status` reads */
  struct progress progress;
  struct forecast forecast;
  double noted_at;
  struct kernel_method logged; /* the method that the log last named */
  double next_log_at;
};

/* Call it once the table is locked, and end it before it is closed. */
void meter_begin(struct meter *meter, const struct game *game, const char *table, uint64_t heaps,
                 uint64_t target);
void meter_end(struct meter *meter);

/* Measures the rate afresh from `heaps`, as after loading or a check. */
void meter_restart(struct meter *meter, uint64_t heaps);

/* Reports how far the kernel is.  It is cheap enough to call at every poll. */
void meter_note(struct meter *meter, const struct kernel *kernel);

#endif

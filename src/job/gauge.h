/* Tells how an extension is getting on: to its own user, and to `octab status`. */
#ifndef OCTAB_GAUGE_H
#define OCTAB_GAUGE_H

#include "base/progress.h"
#include "job/forecast.h"
#include "kernel/kernel.h"

/* {0} tells `octab status` nothing. */
struct gauge {
  const struct game *game;
  const char *table;
  int live;
  struct progress progress;
  struct forecast forecast;
  double noted_at;
  struct kernel_method told; /* as the log last had it */
  double retell_at;
};

/* Call it once the table is locked, and end it before it is closed. */
void gauge_begin(struct gauge *gauge, const struct game *game, const char *table, uint64_t heaps,
                 uint64_t target);
void gauge_end(struct gauge *gauge);

/* The table has so many heaps, and the time since the last note says nothing of the time left. */
void gauge_restart(struct gauge *gauge, uint64_t heaps);

/* Cheap enough for every poll of the kernel. */
void gauge_note(struct gauge *gauge, const struct kernel *kernel);

#endif

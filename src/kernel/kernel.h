/* Extends a table of Grundy values in memory, by whichever engine is faster.  The values never
 * depend on any setting here. */
#ifndef OCTAB_KERNEL_H
#define OCTAB_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"
#include "game/class.h"
#include "game/game.h"
#include "game/source.h"
#include "game/tally.h"
#include "kernel/budget.h"
#include "kernel/isa/isa.h"
#include "kernel/method.h"
#include "kernel/sink.h"

enum engine { ENGINE_AUTO, ENGINE_TILED, ENGINE_STREAM };

struct kernel_settings {
  enum instruction_set isa;
  unsigned threads; /* 0 means 1; no more are used than there are processors */
  uint64_t heaps;   /* the table will never be extended past this size */
  uint64_t memory;  /* the bytes it may keep resident; 0 for no bound */
  bool window;      /* the middle of the table is costly to read, so no engine is to load it */

  /* The threads are virtual cores, however many: see workers.h. */
  bool predicts;

  /* The rest are for tests.  0 lets the kernel choose. */
  bool crowded;       /* starts all the threads, even if they outnumber the processors */
  enum engine engine; /* the stream still runs only where it can */
  unsigned tile;      /* lanes in a tile; with 0 the kernel may use fewer threads too */
  unsigned knobs;     /* an octal digit for each knob of a plan (tiled/knobs.h) */
  /* Values to keep resident, 4,096 or more; 0 lets `memory` decide.  If this is under 8 segments,
   * `stored` must serve every heap as soon as it is finished. */
  uint64_t resident;
};

/* Where the table is kept.  All zero starts at heap 0, and holds every heap in memory. */
struct kernel_past {
  const struct tally *tally; /* of the heaps so far; copied.  NULL for none */
  struct source stored;      /* serves them, and later all that the sink has taken */
  struct sink sink;
  uint64_t depth; /* how deep their witnesses lay, as far as that is known */
};

struct kernel;

/* Quick: the past is read by the first kernel_extend().  NULL on failure. */
struct kernel *kernel_create(const struct game *game, struct kernel_settings settings,
                             struct kernel_past past, struct failure *failure);
void kernel_free(struct kernel *kernel);

/* Extends the table to exactly `heaps`.  On failure (STATUS_STOPPED; or STATUS_RESOURCES for
 * memory, a value past 65,535, or `stored` or the sink failing) the heaps that kernel_tally()
 * counts are still exact, and may be read and saved. */
bool kernel_extend(struct kernel *kernel, uint64_t heaps, struct stop stop,
                   struct failure *failure);

/* Seconds since some moment: by the wall clock, or as predicted for the virtual cores. */
double kernel_clock(const struct kernel *kernel);

/* Whether every finished heap is in memory. */
bool kernel_holds_all(const struct kernel *kernel);

/* Of all finished heaps; its `to` is the size of the table.  Also sound inside a stop poll. */
const struct tally *kernel_tally(const struct kernel *kernel);

/* All zero before the first plan. */
struct kernel_method kernel_method(const struct kernel *kernel);

/* Serves any finished heap, from memory if it is there and else from `stored`. */
struct source kernel_source(struct kernel *kernel);

/* The kernel's own copy of a whole finished segment, or NULL if it holds none; for checking RAM
 * against the stored hashes.  Valid until the next call. */
const uint16_t *kernel_resident(struct kernel *kernel, uint64_t segment);

/* Gives back as much memory as it can, say to a verifier.  kernel_extend() reloads what it needs.
 * Everything finished must be in `stored`, the last short segment included. */
void kernel_release(struct kernel *kernel);

/* Fills values[0..heaps) in one call; settings.heaps and settings.memory are ignored. */
bool kernel_compute(const struct game *game, struct kernel_settings settings, uint64_t heaps,
                    uint16_t *values, struct failure *failure);

#endif

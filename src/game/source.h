/* Values that lie somewhere else, in memory or on disk, and a way to be told to stop. */
#ifndef OCTAB_SOURCE_H
#define OCTAB_SOURCE_H

#include <stdbool.h>
#include <stdint.h>

#include "game/failure.h"

/* Tables are hashed, stored and forgotten in runs of this many heaps. */
#define SEGMENT_HEAPS (UINT64_C(1) << 20)

/* Called from one thread at a time. */
struct source {
  bool (*read)(void *context, uint64_t from, uint64_t to, uint16_t *values,
               struct failure *failure); /* heaps from..to-1 */
  void *context;
};

/* Long work polls this many times a second, on the thread that asked for the work, and fails with
 * STATUS_STOPPED once it is true.  `asked` may be NULL. */
struct stop {
  bool (*asked)(void *context);
  void *context;
};

static inline bool stop_asked(struct stop stop) { return stop.asked && stop.asked(stop.context); }

#endif

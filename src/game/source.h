/* Values that lie somewhere else, in memory or on disk. */
#ifndef OCTAB_SOURCE_H
#define OCTAB_SOURCE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"
#include "base/stop.h"

/* Tables are hashed, stored and forgotten in runs of this many heaps. */
#define SEGMENT_HEAPS (UINT64_C(1) << 20)

/* Called from one thread at a time. */
struct source {
  bool (*read)(void *context, uint64_t from, uint64_t to, uint16_t *values,
               struct failure *failure); /* heaps from..to-1 */
  void *context;
};

#endif

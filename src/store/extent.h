/* Which files a save consists of. */
#ifndef OCTAB_EXTENT_H
#define OCTAB_EXTENT_H

#include <stddef.h>

#include "game/source.h"

#define NO_SEGMENT UINT64_MAX

struct extent {
  uint64_t generation, heaps;
  uint64_t dropped_from, dropped_to; /* in segments; both 0 for none */
};

static inline uint64_t sealed_segments(struct extent extent) {
  return extent.heaps / SEGMENT_HEAPS;
}

static inline size_t tail_heaps(struct extent extent) { return extent.heaps % SEGMENT_HEAPS; }

static inline bool is_dropped(struct extent extent, uint64_t segment) {
  return extent.dropped_from <= segment && segment < extent.dropped_to;
}

static inline bool has_segment_file(struct extent extent, uint64_t segment) {
  return segment < sealed_segments(extent) && !is_dropped(extent, segment);
}

#endif

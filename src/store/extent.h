/* The extent of a save: its size and its dropped segments, which together say what files it has. */
#ifndef OCTAB_EXTENT_H
#define OCTAB_EXTENT_H

#include <stddef.h>

#include "base/arithmetic.h"
#include "game/source.h"

#define NO_SEGMENT UINT64_MAX

struct extent {
  uint64_t generation, heaps;
  uint64_t dropped_from, dropped_to; /* in segments; both 0 for none */
};

/* A sealed segment is a full one.  The heaps after the last of them are in the tail file. */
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

/* The first segment after this one that is not dropped. */
static inline uint64_t next_kept(struct extent extent, uint64_t segment) {
  return is_dropped(extent, segment + 1) ? extent.dropped_to : segment + 1;
}

/* How many of the heaps from..to-1 lie in the segment of the first. */
static inline size_t count_in_segment(uint64_t from, uint64_t to) {
  return least(to - from, SEGMENT_HEAPS - from % SEGMENT_HEAPS);
}

#endif

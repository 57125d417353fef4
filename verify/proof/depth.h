#ifndef VERIFY_DEPTH_H
#define VERIFY_DEPTH_H

#include "proof/planes.h"
#include "search/witness.h"

// How deep a heap's witnesses may lie.  The bound of `period` holds for its heaps, and then that of
// `claimed`; any others may use all the parts of the head.
typedef struct {
  Range period, claimed;
  uint64_t period_depth, claimed_depth;
} Bounds;

// Measures the depth of heaps whose common values are known to have witnesses.
typedef struct {
  const RareList *rare;  // only its class is used
  Bounds bounds;
  Head head;
  Plan *plan;
  uint64_t least;  // no result is less: the last rare heap, and the largest part of the plan
} Gauge;

// It learns from the stored heaps before `end`, and tries parts up to `parts`.  `last_rare` must be
// within all the bounds.
Gauge new_gauge(const RareList *rare, Bounds bounds, uint64_t last_rare, uint64_t parts,
                uint64_t end);
void free_gauge(Gauge *gauge);
uint64_t gauge_memory(uint64_t parts, uint64_t threads);

// The depth so far, and the first heap with a smaller value that has no witness within its bound.
typedef struct {
  uint64_t depth, heap;  // `heap` is NONE if there is none
  unsigned value;
} Reading;

// Takes `range` of the heaps of a piece, for which it makes `planes`.  `span` holds them, and the
// heaps that the head's parts leave, as far back as `lowest`; before that it has values with no
// plane.
void gauge_piece(const Gauge *gauge, Set *planes, Span span, uint64_t lowest, Range piece,
                 Range range, Reading *reading);

// Takes stored heaps, on at most so many threads.  The reading means nothing once stopping() is
// true.
void gauge_stored(const Gauge *gauge, Range range, uint64_t threads, Reading *reading);

// The bound of a heap, or NONE.
uint64_t depth_bound(const Bounds *bounds, uint64_t heap);

#endif

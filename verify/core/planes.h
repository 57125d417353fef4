// Witnesses for a block whose heaps take few values.  The plane of a value has a bit for each heap,
// set where the heap has that value.  Splitting off a part of value v gives the option w wherever
// the other part has the value v ^ w.  So one plane, moved along, settles w for a whole block.
#ifndef VERIFY_PLANES_H
#define VERIFY_PLANES_H

#include "core/block.h"

enum {
  PLANE_VALUES = 1 << 12,  // values from here on have no plane
  MOST_ROWS = 1024,        // for one value
  PIECE = 8 * BLOCK,       // the most heaps that planes are made for at once
};

// Rows of planes, as join() of vectors.h takes them.
typedef struct {
  uint32_t *row, ends[8];
} Rows;

// Which values have planes, and which parts are split off.  Any plan is sound.
typedef struct {
  const Context *context;
  uint64_t parts;       // the largest
  size_t back, stride;  // the blocks of a plane that come before a piece, and all of them
  size_t planes;
  size_t own;  // the sets that come before the planes: none, or as many again
  uint32_t take_rows[MAX_TAKE + 1];
  Rows takes;                     // that make those
  uint16_t chosen[PLANE_VALUES];  // the value of each plane
  uint16_t plane[PLANE_VALUES];   // by value, one more than its plane, or 0
  Rows rows[PLANE_VALUES];        // by value sought
} Plan;

// How many planes fit in so many sets, for a plan that has its context and `parts`.
size_t most_planes(const Plan *plan, size_t sets);
// Lays out a plan that is zero but for its context, `parts`, `planes` and `chosen`.
void lay_out(Plan *plan);

// The bit of a block's sets that says whether its first heap has the option `value` by splitting
// off a part; or NONE if there is no such bit.  `low` holds the parts.
uint64_t row_of(const Plan *plan, Span low, unsigned value, uint64_t part);
// Has the plan try these parts for a value.  `room` takes as many rows, and stays the caller's.
void set_parts(Plan *plan, Span low, unsigned value, const uint32_t *parts, size_t count,
               uint32_t *room);

// Makes plan->own + plan->planes * plan->stride sets, for whole blocks of heaps past twice
// plan->back blocks. `span` holds those heaps, and plan->back blocks before them.  The planes of
// block i of the piece are then at planes + i.
void make_planes(const Plan *plan, Set *planes, Span span, Range piece);

// The heaps of a block that have this value, or NULL if it has no plane.
static inline const Set *plane_of(const Plan *plan, const Set *planes, unsigned value) {
  if (value >= PLANE_VALUES || !plan->plane[value]) return NULL;
  return planes + plan->own + (plan->plane[value] - 1U) * plan->stride + plan->back;
}

// The search for the witnesses that a plan leaves, among the rare parts and `parts`.  A `depth` is
// for replayed heaps, whose common values have witnesses; the plan's parts must then be shallow.
typedef struct {
  Block *block;
  Parts parts;
  uint64_t to;   // heaps from this one on are left out
  Depth *depth;  // NULL, or where to measure that of the heaps
} PlaneSearch;

// Opens each heap of the block that is rare, or has a smaller value with no witness.
void check_by_planes(const Plan *plan, const Set *planes, const PlaneSearch *search);

#endif

#ifndef VERIFY_PLANES_H
#define VERIFY_PLANES_H

#include "proof/block.h"

enum {
  PLANE_VALUES = 1 << 12,  // values from here on have no plane
  PIECE = 16 * BLOCK,      // the most heaps that planes are made for at once
};

// Rows of planes, as join() of vectors.h takes them.
typedef struct {
  uint32_t *row, ends[8];
} Rows;

// Which values have planes, and which parts are split off.  Any plan is sound.
typedef struct {
  const Game *game;
  uint64_t parts;       // the largest
  size_t back, stride;  // the blocks of a plane that come before a piece, and all of them
  size_t planes;
  size_t own;                     // the sets that come before the planes: none, or as many again
  Rows takes;                     // that make those
  uint16_t chosen[PLANE_VALUES];  // the value of each plane
  uint16_t plane[PLANE_VALUES];   // by value, one more than its plane, or 0
  Rows rows[PLANE_VALUES];        // by value sought
} Plan;

Plan *new_plan(const Game *game, const uint16_t *chosen, size_t planes, uint64_t parts);
void free_plan(Plan *plan);

// The bit of a block's sets that says whether its first heap has the option `value` by splitting
// off a part; or NONE if there is no such bit.  `low` holds the parts.
uint64_t row_of(const Plan *plan, Span low, unsigned value, uint64_t part);
void set_parts(Plan *plan, Span low, unsigned value, const uint32_t *parts, size_t count);

// Makes plan->own + plan->planes * plan->stride sets, for whole blocks of heaps past twice
// plan->back blocks. `span` holds those heaps, and plan->back blocks before them.  The planes of
// block i of the piece are then at planes + i.
void make_planes(const Plan *plan, Set *planes, Span span, Range piece);

// The heaps of a block that have this value, or NULL if it has no plane.
static inline const Set *plane_of(const Plan *plan, const Set *planes, unsigned value) {
  if (value >= PLANE_VALUES || !plan->plane[value]) return NULL;
  return planes + plan->own + (plan->plane[value] - 1U) * plan->stride + plan->back;
}

// A heap of a block, and a value below its own that the plan has found no witness of.
typedef struct {
  uint16_t lane, value;
} Lack;

// Gives every lack of a block to `mend`, some at a time; or only those of rare values.
typedef void Mend(void *context, Block *block, Lack *lacks, size_t count);
void find_lacks(const Plan *plan, const Set *planes, Block *block, bool rare_only, Mend *mend,
                void *context);

#endif

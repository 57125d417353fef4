// Witnesses for a block whose heaps take few values.  The plane of a value has a bit for each heap,
// set where the heap has that value.  Splitting off a part of value v gives the option w wherever
// the other part has the value v ^ w.  So one plane, moved along, settles w for a whole block.
#include "proof/planes.h"

#include <stdlib.h>

#include "base/verdict.h"
#include "vectors/dispatch.h"

static Rows sort_rows(const uint32_t *rows, size_t count) {
  Rows sorted = {.row = allocate(count, sizeof *rows)};
  for (uint32_t shift = 0, made = 0; shift < 8; sorted.ends[shift++] = made)
    for (size_t i = 0; i < count; i++)
      if (rows[i] % 8 == shift) sorted.row[made++] = rows[i];
  return sorted;
}

Plan *new_plan(const Game *game, const uint16_t *chosen, size_t planes, uint64_t parts) {
  Plan *plan = allocate(1, sizeof *plan);
  plan->game = game, plan->parts = parts, plan->planes = planes;
  plan->back = (parts + game->places + BLOCK - 1) / BLOCK;
  plan->stride = (plan->back + PIECE / BLOCK + 1) | 1;  // odd, to use every set of the cache
  for (size_t k = 0; k < planes; k++) plan->plane[plan->chosen[k] = chosen[k]] = (uint16_t)(k + 1);
  uint32_t rows[MAX_TAKE + 1];
  if (game->splits > 1) plan->own = planes * plan->stride;
  for (unsigned s = 0; s < game->splits; s++)
    rows[s] = (uint32_t)(plan->own * BLOCK - game->split[s]);
  plan->takes = sort_rows(rows, game->splits);
  return plan;
}

void free_plan(Plan *plan) {
  for (size_t value = 0; plan && value < PLANE_VALUES; value++) release(plan->rows[value].row);
  if (plan) release(plan->takes.row);
  release(plan);
}

uint64_t row_of(const Plan *plan, Span low, unsigned value, uint64_t part) {
  if (part == 0 || part > plan->parts || plan->game->splits == 0) return NONE;
  unsigned other = value ^ *at(low, part);
  if (other >= PLANE_VALUES || !plan->plane[other]) return NONE;
  uint64_t first = ((plan->plane[other] - 1U) * plan->stride + plan->back) * BLOCK;
  return first - part - (plan->own ? 0 : plan->game->split[0]);
}

void set_parts(Plan *plan, Span low, unsigned value, const uint32_t *parts, size_t count) {
  uint32_t *rows = allocate(count, sizeof *rows);
  size_t made = 0;
  for (size_t i = 0; i < count; i++)
    if (row_of(plan, low, value, parts[i]) != NONE)
      rows[made++] = (uint32_t)row_of(plan, low, value, parts[i]);
  plan->rows[value] = sort_rows(rows, made);
  release(rows);
}

// Where several takes may split, a plane is moved along by each and joined, so that a part is tried
// for all at once.  The first few bits of that mean nothing, and no row reaches them.
void make_planes(const Plan *plan, Set *planes, Span span, Range piece) {
  static const Set empty;
  for (uint64_t first = piece.from - plan->back * BLOCK; first < piece.to;
       first += BLOCK, planes++) {
    vectors.make_planes(at(span, first), plan->chosen, plan->planes, planes + plan->own,
                        plan->stride);
    for (Set *set = planes; set < planes + plan->own; set += plan->stride)
      vectors.join((const uint8_t *)set, plan->takes.row, plan->takes.ends, &empty, 0, set);
  }
}

void find_lacks(const Plan *plan, const Set *planes, Block *block, bool rare_only, Mend *mend,
                void *context) {
  static const Rows no_rows;
  Lack lacks[4 * BLOCK];
  size_t count = 0;
  const uint16_t *values = at(block->span, block->first);
  Set done = {0}, settled;  // `done` has only heaps whose value is at most w
  for (unsigned w = 0; w < block->most && !stopping(); w++) {
    const Set *plane = plane_of(plan, planes, w);
    if (plane) vectors.unite(&done, plane);
    uint64_t known = rare_only ? common_at(block->rare, block->first, w) : 0;
    if (known == UINT64_MAX || (w == 0 && plan->game->endless)) continue;

    const Rows *rows = w < PLANE_VALUES ? &plan->rows[w] : &no_rows;
    for (uint64_t used =
             vectors.join((const uint8_t *)planes, rows->row, rows->ends, &done, known, &settled);
         used; used &= used - 1)
      for (uint64_t i = (uint64_t)__builtin_ctzll(used), bits = ~settled.word[i]; bits;
           bits &= bits - 1) {
        uint16_t lane = (uint16_t)(64 * i + (uint64_t)__builtin_ctzll(bits));
        lacks[count] = (Lack){lane, (uint16_t)w};
        count += values[lane] > w;
      }
    if (count > 3 * BLOCK) mend(context, block, lacks, count), count = 0;
  }
  mend(context, block, lacks, count);
}

// Witnesses for a block whose heaps take few values.  The plane of a value has a bit for each heap,
// set where the heap has that value.  Splitting off a part of value v gives the option w wherever
// the other part has the value v ^ w.  So one plane, moved along, settles w for a whole block.
#include "proof/planes.h"

#include <stdlib.h>

#include "base/verdict.h"
#include "vectors/dispatch.h"

Plan *new_plan(const Game *game, const uint16_t *chosen, size_t planes, uint64_t parts) {
  Plan *plan = allocate(1, sizeof *plan);
  plan->game = game, plan->parts = parts, plan->planes = planes;
  plan->back = (parts + game->places + BLOCK - 1) / BLOCK;
  plan->stride = (plan->back + PIECE / BLOCK + 1) | 1;  // odd, to use every set of the cache
  for (size_t k = 0; k < planes; k++) plan->plane[plan->chosen[k] = chosen[k]] = (uint16_t)(k + 1);
  return plan;
}

void free_plan(Plan *plan) {
  for (size_t value = 0; plan && value < PLANE_VALUES; value++) free(plan->rows[value].row);
  free(plan);
}

uint64_t row_of(const Plan *plan, Span low, unsigned value, Move move) {
  const Game *game = plan->game;
  if (move.take > game->places || move.part > plan->parts ||
      !(game->digit[move.take] & (move.part ? 4 : 2)))
    return NONE;
  unsigned other = move.part ? value ^ *at(low, move.part) : value;
  if (other >= PLANE_VALUES || !plan->plane[other]) return NONE;
  return ((plan->plane[other] - 1U) * plan->stride + plan->back) * BLOCK - move.take - move.part;
}

void set_moves(Plan *plan, Span low, unsigned value, const Move *moves, size_t count) {
  Rows *rows = &plan->rows[value];
  rows->row = allocate(count, sizeof *rows->row);
  for (uint32_t shift = 0, made = 0; shift < 8; rows->ends[shift++] = made)
    for (const Move *move = moves; move < moves + count; move++) {
      uint64_t row = row_of(plan, low, value, *move);
      if (row != NONE && row % 8 == shift) rows->row[made++] = (uint32_t)row;
    }
}

void make_planes(const Plan *plan, Set *planes, Span span, Range piece) {
  for (uint64_t first = piece.from - plan->back * BLOCK; first < piece.to; first += BLOCK)
    vectors.make_planes(at(span, first), plan->chosen, plan->planes, planes++, plan->stride);
}

void find_lacks(const Plan *plan, const Set *planes, Block *block, bool rare_only, Mend *mend,
                void *context) {
  static const Rows no_rows;
  Lack lacks[4 * BLOCK];
  size_t count = 0;
  const uint16_t *values = at(block->span, block->first);
  Set done = {0}, open;  // `done` has only heaps whose value is at most w
  for (unsigned w = 0; w < block->most && !stopping(); w++) {
    const Set *plane = plane_of(plan, planes, w);
    for (size_t i = 0; i < WORDS && plane; i++) done.word[i] |= plane->word[i];
    uint64_t known = rare_only ? common_at(block->rare, block->first, w) : 0;
    if (known == UINT64_MAX || (w == 0 && plan->game->endless)) continue;
    for (size_t i = 0; i < WORDS; i++) open.word[i] = ~(done.word[i] | known);
    const Rows *rows = w < PLANE_VALUES ? &plan->rows[w] : &no_rows;
    for (uint64_t used = vectors.strike((const uint8_t *)planes, rows->row, rows->ends, &open);
         used; used &= used - 1)
      for (uint64_t i = (uint64_t)__builtin_ctzll(used), bits = open.word[i]; bits;
           bits &= bits - 1) {
        uint16_t lane = (uint16_t)(64 * i + (uint64_t)__builtin_ctzll(bits));
        lacks[count] = (Lack){lane, (uint16_t)w};
        count += values[lane] > w;
      }
    if (count > 3 * BLOCK) mend(context, block, lacks, count), count = 0;
  }
  mend(context, block, lacks, count);
}

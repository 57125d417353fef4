#include "kernel/tiled/planner.h"

#include <stdlib.h>

#include "kernel/tiled/basis.h"
#include "kernel/tiled/tile.h"

/* Rows and ordered blocks stay under this, in the head of a window.  Deeper ones were no
 * better on 0.314. */
enum { DEEPEST_PLANNED = MAX_ORDERED * SCAN_BLOCK - (1 << 16) };

static uint64_t tiles_for(uint64_t threads) {
  return threads <= 1 ? 1 : threads + (threads + 1) / 2;
}

/* Long tiles read each cache line of a row for more heaps, and let rows that lie far apart share
 * lines at all.  Short ones, and few at once, leave fewer splits to the near step. */
static void choose_tiles(struct plan *plan, const struct sample *sample) {
  const struct table_state *state = sample->state;
  struct resources resources = sample->resources;
  uint64_t rows = state_rows(state);
  uint64_t reach = plan->classed && rows ? state->rare.heap[rows * 3 / 4] : 0;
  uint64_t span = split_span(&state->game);
  uint64_t shortest = round_up(span + FILTER_LANES / 2, FILTER_LANES);
  /* Further threads would only lengthen the cut, and wait for the near step. */
  uint64_t threads = least(resources.workers->count, least(2 + rows / 128, 24 + rows / 1024));
  uint64_t lanes = rows < 2048 ? 64 : rows < 16384 ? 128 : 256;
  while (lanes > FILTER_LANES && lanes * tiles_for(threads) > 4096) lanes /= 2;
  /* Small heaps are the best witnesses, and a far step that lacks them scans in vain.  So it is the
   * cut that may grow, and not each tile. */
  uint64_t longest_cut = reach > 1 << 20 ? least(least(8 * reach / rows, rows / 32), 2048) : 0;
  while (lanes < 8 * span || 2 * lanes * tiles_for(threads) <= longest_cut) lanes *= 2;
  if (state->table.tail_from && state->rare.count &&
      state->rare.heap[state->rare.count - 1] >= state->table.head)
    lanes = shortest;
  if (resources.tile) lanes = resources.tile, threads = resources.workers->count;
  uint64_t tiles = tiles_for(least(threads, resources.spare / 8 / THREAD_MEMORY));
  uint64_t room = least(2 * sample->span, resources.spare / 8 / tile_lane_size(plan));
  plan->lanes = (unsigned)most(shortest, least(lanes, room / tiles) / FILTER_LANES * FILTER_LANES);
  plan->heaps = plan->lanes - (unsigned)span;
  plan->tiles = (unsigned)most(1, least(tiles, room / plan->lanes));
  plan->threads = (unsigned)least(threads, plan->tiles);
  plan->cut = (uint64_t)plan->tiles * plan->lanes;
  plan->candidates = plan->threads > 8 ? 2 : 1;
}

/* Large values come in spells, and a heap past the bound goes through every rare row by itself.  So
 * only the latest heaps count. */
static unsigned choose_bound(const struct table_state *state, const struct plan *plan) {
  enum { DRAWS = 2048, PAST = DRAWS / 512 };
  uint64_t depth = table_depth(&state->table, state->table.heaps);
  struct sample latest = {state, .span = most(depth / 128, least(depth / 16 + 1, 8192))};
  uint16_t reached[COMMON / 16] = {0};
  for (uint64_t number = 0; number < DRAWS; number++)
    reached[sample_label(&latest, number) % COMMON / 16]++;
  unsigned steps = (unsigned)(least(plan->indices, COMMON) + 15) / 16, count = 0;
  while (steps > 1 && count + reached[steps - 1] <= PAST) count += reached[--steps];
  return 16 * steps;
}

/* Steps of the golden ratio, each to the next block that is free. */
static void scatter_blocks(unsigned count, uint16_t *order) {
  uint64_t taken[MAX_ORDERED / 64] = {0};
  for (uint32_t place = 0; place < count; place++) {
    unsigned block = (unsigned)((uint64_t)(uint32_t)(place * 0x9e3779b9) * count >> 32);
    while (set_has(taken, block)) block = (block + 1) % count;
    set_add(taken, block);
    order[place] = (uint16_t)block;
  }
}

/* Hashing the table is not worth it for the sake of a few more heaps. */
static bool gather(const struct sample *sample, struct planned *planned, struct failure *failure) {
  const struct table_state *state = sample->state;
  const struct table *table = &state->table;
  struct plan *plan = &planned->plan;
  struct plan_ranking *ranking = &planned->ranking;
  uint64_t remainder = table->heaps - sample->span - MAX_DIGITS,
           depth = table_depth(table, remainder);
  uint64_t small = least(least(depth, remainder / 2), DEEPEST_PLANNED);
  /* Few rare heaps go with shallow witnesses, and a window's waypoints are as long as those are
   * deep. */
  if (plan->classed) small = least(small, plan->cut + 2 * SCAN_BLOCK + 64 * state->rare.count);
  size_t first = rare_below(&state->rare, plan->cut + 1);
  plan->recent = most(first, rare_below(&state->rare, depth));
  ranking->bound = choose_bound(state, plan);
  ranking->ordered = (unsigned)((small - 1 - plan->cut) / SCAN_BLOCK);
  scatter_blocks(ranking->ordered, ranking->order);
  struct rows rare =
      plan->classed ? rare_rows(&state->rare, first, plan->recent) : (struct rows){0};
  if (!rank_rows(sample, rare, true, &ranking->rare, failure) ||
      !rank_witnesses(sample, small, &ranking->witnesses, failure))
    return false;
  if (sample->resources.ahead * (state->rare.count + 1024) < 16 * (table->heaps - table->shift) &&
      plan->classed && !sample->resources.knobs)
    return true;
  uint8_t basis[16];
  choose_basis(sample, rare, ranked_levels(&ranking->witnesses, 0, MAX_LEVELS), basis);
  return hashes_make(&plan->hashes, sample, basis, failure);
}

bool plan_table(const struct table_state *state, struct resources resources, struct knobs knobs,
                struct planned *planned, struct stop stop, struct failure *failure) {
  const struct table *table = &state->table;
  *planned = (struct planned){0};
  uint64_t depth = table_depth(table, table->heaps);
  if (depth < LEAST_TILED)
    return fail(failure, STATUS_RESOURCES, "too little of the table is kept to extend it");
  struct plan *plan = &planned->plan;
  if (!plan_begin(plan, state, failure)) return false;
  struct sample sample = {state, resources, .indices = plan->indices, .span = depth / 16, stop};
  choose_tiles(plan, &sample);
  sample.threads = plan->threads;
  sample.cut = plan->cut;
  if (!gather(&sample, planned, failure)) return false;
  knobs_apply(knobs, &planned->ranking, plan);
  return true;
}

void planned_follow(const struct table_state *state, struct planned *planned) {
  planned->ranking.bound = choose_bound(state, &planned->plan);
}

void planned_free(struct planned *planned) {
  struct plan_ranking *ranking = &planned->ranking;
  plan_end(&planned->plan);
  ranked_free(&ranking->rare);
  ranked_free(&ranking->witnesses);
  *planned = (struct planned){0};
}

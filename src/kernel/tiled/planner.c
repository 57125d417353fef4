#include "kernel/tiled/planner.h"

#include <stdlib.h>

#include "base/crew.h"
#include "kernel/tiled/basis.h"
#include "kernel/tiled/defer.h"
#include "kernel/tiled/order.h"
#include "kernel/tiled/tile.h"

/* Rows, runs and ordered blocks stay under this, in the head of a window.  Deeper ones were no
 * better on 0.314. */
enum { DEEPEST_PLANNED = MAX_ORDERED * SCAN_BLOCK - (1 << 16) };

static uint64_t tiles_for(uint64_t threads) {
  return threads <= 1 ? 1 : threads + (threads + 1) / 2;
}

/* Long tiles read each cache line of a row for more heaps, and let rows that lie far apart share
 * lines at all.  Short ones, and few at once, leave fewer splits to the near step. */
static void choose_tiles(struct plan *plan, const struct sample *sample, unsigned fed) {
  const struct ledger *ledger = sample->ledger;
  struct means means = sample->means;
  uint64_t rows = ledger_rows(ledger);
  uint64_t reach = plan->classed && rows ? ledger->rare.heap[rows * 3 / 4] : 0;
  uint64_t span = most_split(&ledger->game) - ledger->game.split[0];
  uint64_t shortest = round_up(span + FILTER_LANES / 2, FILTER_LANES);
  uint64_t lanes = rows < 2048 ? 64 : rows < 16384 ? 128 : 256, threads = least(means.threads, fed);
  /* Small heaps are the best witnesses, and a far step that lacks them scans in vain.  So it is the
   * cut that may grow, and not each tile. */
  uint64_t longest_cut = reach > 1 << 20 ? least(least(8 * reach / rows, rows / 32), 2048) : 0;
  while (lanes < 8 * span || 2 * lanes * tiles_for(threads) <= longest_cut) lanes *= 2;
  if (ledger->table.tail_from && ledger->rare.count &&
      ledger->rare.heap[ledger->rare.count - 1] >= ledger->table.head)
    lanes = shortest;
  if (means.tile) lanes = means.tile, threads = means.threads;
  uint64_t tiles = tiles_for(least(threads, means.spare / 8 / CREW_STACK));
  uint64_t room = least(2 * sample->span, means.spare / 8 / tile_lane_size(plan));
  plan->lanes = (unsigned)most(shortest, least(lanes, room / tiles) / FILTER_LANES * FILTER_LANES);
  plan->heaps = plan->lanes - (unsigned)span;
  plan->tiles = (unsigned)most(1, least(tiles, room / plan->lanes));
  plan->threads = (unsigned)least(threads, (2 * plan->tiles + 2) / 3);
  plan->cut = (uint64_t)plan->tiles * plan->lanes;
  plan->candidates = plan->threads > 8 ? 2 : 1;
}

/* Large values come in spells, and a heap past the bound goes through every rare row by itself.  So
 * only the latest heaps count. */
static void list_bounds(const struct ledger *ledger, const struct plan *plan,
                        unsigned bounds[BOUNDS]) {
  enum { DRAWS = 2048 };
  static const unsigned past[BOUNDS] = {DRAWS / 128, DRAWS / 512, 0};
  uint64_t depth = table_depth(&ledger->table, ledger->table.heaps);
  struct sample latest = {ledger, .span = most(depth / 128, least(depth / 16 + 1, 8192))};
  uint16_t reached[COMMON / 16] = {0};
  for (uint64_t number = 0; number < DRAWS; number++)
    reached[sample_code(&latest, number) % COMMON / 16]++;
  unsigned steps = (unsigned)(least(plan->indices, COMMON) + 15) / 16, count = 0;
  for (unsigned i = BOUNDS; i-- > 0; bounds[i] = 16 * steps)
    while (steps > 1 && count + reached[steps - 1] <= past[i]) count += reached[--steps];
}

/* A rare option has two parts of one class, and nearly every large part is common.  Values drift as
 * heaps grow, so where they are many a half of the rows come from all over. */
static bool rank_witnesses(const struct sample *sample, uint64_t end, struct ladder *ladder,
                           struct failure *failure) {
  const struct plan *plan = sample->plan;
  const uint16_t *codes = sample->ledger->table.codes;
  uint64_t pool = plan->classed ? 4 * sample->ledger->rare.count : 1 << 14;
  pool = least(most(pool, 32 * plan->indices) + 1024, 1 << 17);
  pool = least(least(pool, sample->means.spare / 256), 64 + 4 * sample->means.ahead);
  struct ladder rows = {0};
  bool done = ladder_reserve(&rows, pool) ||
              fail(failure, STATUS_RESOURCES, "out of memory while planning");
  size_t count = 0;
  for (uint64_t heap = plan->cut + 1; done && heap < end && count < pool; heap++) {
    if (pool >= 8192 && count >= pool / 2 && heap % 32 == 0)
      heap += (end - heap) / (pool - count) * 24;
    if (heap < end && (codes[heap] & COMMON || !plan->classed)) {
      rows.back[count] = heap;
      rows.code[count++] = codes[heap];
    }
  }
  done =
      done && rank_rows(sample, (struct rows){rows.back, rows.code, count}, false, ladder, failure);
  ladder_free(&rows);
  return done;
}

/* Hashing the table and listing its scarce heaps are not worth it for the sake of a few more. */
static bool gather(const struct sample *sample, struct planned *planned, struct failure *failure) {
  const struct ledger *ledger = sample->ledger;
  const struct table *table = &ledger->table;
  struct plan *plan = &planned->plan;
  struct materials *materials = &planned->materials;
  uint64_t rest = table->heaps - sample->span - MAX_DIGITS, depth = table_depth(table, rest);
  uint64_t small = least(least(depth, rest / 2), DEEPEST_PLANNED);
  /* Few rare heaps go with shallow witnesses, and a window's waypoints are as long as those are
   * deep. */
  if (plan->classed) small = least(small, plan->cut + 2 * SCAN_BLOCK + 64 * ledger->rare.count);
  size_t first = rare_below(&ledger->rare, plan->cut + 1);
  plan->recent = most(first, rare_below(&ledger->rare, depth));
  list_bounds(ledger, plan, materials->bounds);
  materials->run_span = small - 1 - plan->cut;
  materials->ordered = (unsigned)(materials->run_span / SCAN_BLOCK);
  order_blocks(sample, materials->ordered, materials->order);
  struct rows rare =
      plan->classed ? rare_rows(&ledger->rare, first, plan->recent) : (struct rows){0};
  if (!rank_rows(sample, rare, true, &materials->rare, failure) ||
      !rank_witnesses(sample, small, &materials->witnesses, failure))
    return false;
  if (sample->means.ahead * (ledger->rare.count + 1024) < 16 * (table->heaps - table->shift) &&
      plan->classed && !sample->means.knobs)
    return true;
  uint8_t basis[16];
  choose_basis(sample, rare, ladder_rows(&materials->witnesses, 0, MAX_LEVELS), basis);
  return hashes_make(&plan->hashes, table, basis, sample->stop, failure) &&
         defer_rows(sample, &materials->rare, &materials->divided, &materials->scarce, failure);
}

bool plan_table(const struct ledger *ledger, struct means means, unsigned fed, struct knobs knobs,
                struct planned *planned, struct stop stop, struct failure *failure) {
  const struct table *table = &ledger->table;
  *planned = (struct planned){0};
  uint64_t depth = table_depth(table, table->heaps);
  if (depth < LEAST_PLANNED)
    return fail(failure, STATUS_RESOURCES, "too little of the table is kept to extend it");
  struct sample sample = {ledger, &planned->plan, means, depth / 16, stop};
  if (!plan_begin(&planned->plan, ledger, failure)) return false;
  choose_tiles(&planned->plan, &sample, fed);
  if (!gather(&sample, planned, failure)) return false;
  knobs_apply(knobs, &planned->materials, &planned->plan);
  return true;
}

bool planned_follow(const struct ledger *ledger, struct knobs knobs, struct planned *planned) {
  list_bounds(ledger, &planned->plan, planned->materials.bounds);
  if (planned->plan.bound == planned->materials.bounds[knobs.at[BOUND]]) return false;
  knobs_apply(knobs, &planned->materials, &planned->plan);
  return true;
}

void planned_free(struct planned *planned) {
  struct materials *materials = &planned->materials;
  plan_end(&planned->plan);
  ladder_free(&materials->rare);
  ladder_free(&materials->divided);
  ladder_free(&materials->witnesses);
  scarce_free(materials->scarce);
  *planned = (struct planned){0};
}

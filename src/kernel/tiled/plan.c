#include "kernel/tiled/plan.h"

#include <stdlib.h>

#include "kernel/tiled/sample.h"

static bool no_memory(struct failure *failure) {
  return fail(failure, STATUS_RESOURCES, "out of memory while planning");
}

static bool list_values(struct plan *plan, const struct work *work, struct failure *failure) {
  plan->limit = 1U << tally_width(&work->tally);
  plan->indices = work->dense ? (unsigned)least(plan->limit, COMMON) : plan->limit / 2;
  plan->words = (plan->indices + 63) / 64;
  for (unsigned parity = 0; parity < 2; parity++) {
    plan->value[parity] = malloc((plan->indices + 1) * sizeof *plan->value[parity]);
    if (!plan->value[parity]) return no_memory(failure);
    for (unsigned index = 0; index <= plan->indices; index++)
      plan->value[parity][index] = coding_value(work->table.coding, index, parity);
  }
  return true;
}

/* Narrow sets are marked faster, and the few heaps whose values lie past them are probed. */
static void choose_bound(struct plan *plan, const struct work *work, uint64_t span) {
  enum { PROBE_COST = 12 };
  /* Where rows are many, one probed heap in a thousand is already dear, so it must be seen. */
  uint64_t draws = least(most(work->rare.count, 1024), 1 << 16);
  struct sample sample = {.work = work, .plan = plan, .span = span};
  unsigned steps = (plan->indices + 15) / 16, reached[COMMON / 16] = {0}, past = 0;
  for (uint64_t number = 0; number < draws; number++)
    reached[(*table_tail(&work->table, sample_heap(&sample, number)) & ~COMMON) / 16]++;
  double options =
      1 + (double)(work->game.splits * (work->dense ? work->table.heaps / 2 : work->rare.count));
  plan->bound = 16 * steps;
  double lowest = work->primitives->mark_cost(plan->bound, options);
  for (unsigned step = steps - 1; step > 0; step--) {
    past += reached[step];
    double cost =
        work->primitives->mark_cost(16 * step, options) + (past + 0.5) * PROBE_COST / (double)draws;
    if (cost < lowest) lowest = cost, plan->bound = 16 * step;
  }
}

static uint64_t tiles_for(uint64_t threads) {
  return threads <= 1 ? 1 : threads + (threads + 1) / 2;
}

/* How many threads' far steps one near step can keep up with.  Both are counted in splits searched:
 * a heap's near step looks twice through those under the cut, and a row costs about four. */
static uint64_t threads_fed(const struct work *work, uint64_t threads, uint64_t lanes) {
  uint64_t rows = work->dense ? work->table.heaps / 2 : work->rare.count,
           splits = work->game.splits;
  return 4 * rows * splits / (400 + 2 * tiles_for(threads) * lanes * splits);
}

/* Long tiles read each cache line of a row for more heaps.  Short ones, and few at once, leave
 * fewer near splits to the one thread that finishes them. */
static void choose_tiles(struct plan *plan, const struct work *work, uint64_t kept) {
  size_t rares = work->rare.count;
  uint64_t gap = rares ? work->rare.heap[rares * 3 / 4] / rares : 0;
  uint64_t lanes = 128, threads = work->settings.threads;
  plan->scattered = rares > 4096 && gap * rares > 1 << 20;
  while (plan->scattered && lanes < 1024 && lanes < 16 * gap) lanes *= 2;
  while (lanes > 64 && threads_fed(work, threads, lanes) < 4 * threads) lanes /= 2;
  if (threads_fed(work, threads, lanes) < most(threads, 2)) lanes = GROUP_LANES;
  /* More threads than that would only lengthen the cut, and slow the near step. */
  while (threads > 1 && threads_fed(work, threads, lanes) < threads - 1) threads--;
  if (work->settings.tile) lanes = work->settings.tile, threads = work->settings.threads;
  uint64_t tiles = tiles_for(threads);
  uint64_t room = most(GROUP_LANES, least(kept / 8, work->spare / 4 / (16 * plan->words + 128)));
  lanes = most(GROUP_LANES, least(lanes, room / tiles) / GROUP_LANES * GROUP_LANES);
  plan->lanes = (unsigned)lanes;
  plan->tiles = (unsigned)least(tiles, room / lanes);
  plan->threads = (unsigned)least(threads, plan->tiles);
  plan->cut = (uint64_t)plan->tiles * plan->lanes;
}

static bool learn(struct sample sample, struct rows rows, struct ladder *ladder,
                  struct failure *failure) {
  const struct work *work = sample.work;
  /* A sampled heap costs about as much as 20 computed ones. */
  uint64_t heaps = work->table.heaps, ahead = least(heaps, work->settings.heaps - heaps);
  uint64_t affordable = (UINT64_C(1) << 30) / (rows.count * work->game.splits + 1);
  uint64_t useful = least(most(rows.count, 512), 8192);
  sample.count =
      most(1, least(least(most(ahead / 4096, least(ahead / 512, 256)), useful), affordable));
  return rank_rows(&sample, rows, ladder, failure) && choose_methods(&sample, ladder, failure);
}

static void list_near_rows(struct plan *plan, const struct work *work) {
  const struct game *game = &work->game;
  size_t rares = rare_below(&work->rare, plan->cut + 1);
  if (plan->words > 1 || game->largest_take + rares * game->splits > MAX_NEAR_ROWS) return;
  plan->near.listed = true;
  /* The nearest come last, since they wait for the heaps just before. */
  for (size_t row = rares; row-- > 0;)
    for (unsigned i = 0; i < game->splits; i++)
      plan->near.row[plan->near.count++] = (struct near_row){
          -(int32_t)(work->rare.heap[row] + game->split[i]), work->rare.code[row]};
  for (unsigned take = game->largest_take; take > 0; take--)
    if (game->digit[take] & LEAVES_ONE && !(take & work->table.coding.by_position))
      plan->near.row[plan->near.count++] = (struct near_row){-(int32_t)take, 0};
}

static bool plan_rare_rows(struct plan *plan, struct sample sample, struct failure *failure) {
  const struct work *work = sample.work;
  uint64_t reach = table_tail_kept(&work->table) - MAX_DIGITS;
  size_t first = rare_below(&work->rare, plan->cut + 1);
  plan->recent = rare_below(&work->rare, reach - sample.span);
  plan->distant = work->table.forgotten ? rare_below(&work->rare, reach) : SIZE_MAX;
  list_near_rows(plan, work);
  sample.common = true;
  struct rows rows = rare_rows(&work->rare, first, plan->recent);
  if (!defer_rows(&sample, &rows, &plan->deferred, failure) ||
      !learn(sample, rows, &plan->rare, failure))
    return false;
  plan->unranked = (struct method){.marked = true};
  if (plan->rare.levels && plan->rare.level[plan->rare.levels - 1].method.slots)
    plan->unranked = plan->rare.level[plan->rare.levels - 1].method;
  return true;
}

/* A rare option has two parts of one class, and nearly every large part is common.  Rows stay under
 * half the heap, so the equal split that Grundy's game forbids is never among them. */
static bool plan_witnesses(struct plan *plan, struct sample sample, uint64_t kept,
                           struct failure *failure) {
  const struct work *work = sample.work;
  /* Where rare heaps are many, values go on growing for long, and the first heaps are too small to
   * witness the large ones.  In 0.004 most such witnesses lie past heap 2^17. */
  uint64_t pool = least(8 * work->rare.count + 1024, most(1 << 17, 4 * work->rare.count));
  pool = least(least(pool, kept / 4), least(1 << 20, work->spare / 128));
  uint64_t *back = malloc(pool * sizeof *back);
  uint16_t *code = malloc(pool * sizeof *code);
  size_t count = 0;
  for (uint64_t heap = plan->cut + 1; back && code && heap < pool; heap++)
    if (work->table.codes[heap] & COMMON) {
      back[count] = heap;
      code[count++] = work->table.codes[heap];
    }
  bool done = back && code
                  ? learn(sample, (struct rows){back, code, count}, &plan->witnesses, failure)
                  : no_memory(failure);
  free(back);
  free(code);
  return done;
}

bool plan_make(struct plan *plan, const struct work *work, struct stop stop,
               struct failure *failure) {
  uint64_t kept = least(table_head_kept(&work->table), table_tail_kept(&work->table));
  if (kept < LEAST_PLANNED)
    return fail(failure, STATUS_RESOURCES, "too little of the table is kept to extend it");
  struct sample sample = {.work = work, .plan = plan, .span = kept / 16, .stop = stop};
  *plan = (struct plan){.distant = SIZE_MAX};
  bool done = list_values(plan, work, failure);
  if (done) {
    choose_bound(plan, work, sample.span);
    choose_tiles(plan, work, kept);
  }
  done = done && (work->dense || (plan_rare_rows(plan, sample, failure) &&
                                  plan_witnesses(plan, sample, kept, failure)));
  if (!done) plan_free(plan);
  return done;
}

void plan_free(struct plan *plan) {
  free(plan->value[0]);
  free(plan->value[1]);
  free(plan->rare.back);
  free(plan->rare.code);
  deferral_free(&plan->deferred);
  free(plan->witnesses.back);
  free(plan->witnesses.code);
  *plan = (struct plan){0};
}

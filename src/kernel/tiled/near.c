#include "kernel/tiled/near.h"

#include "kernel/tiled/common.h"
#include "kernel/tiled/far.h"

struct candidate {
  unsigned value, index;
  bool common;
};

static inline struct candidate least_missing(const struct batch *batch, const struct tile *tile,
                                             unsigned lane) {
  const struct plan *plan = batch->plan;
  struct coding coding = batch->table->coding;
  unsigned rare = set_missing(tile_set(tile, plan, lane, false), plan, 0);
  unsigned common = plan->classed ? set_missing(tile_set(tile, plan, lane, true), plan, 0) : 0;
  unsigned rare_value = plan_value(plan, coding, tile->first + lane, false, rare);
  unsigned common_value = plan_value(plan, coding, tile->first + lane, true, common);
  return common_value < rare_value ? (struct candidate){common_value, common, true}
                                   : (struct candidate){rare_value, rare, false};
}

static inline unsigned code_of(struct candidate candidate) {
  return candidate.index | (candidate.common ? COMMON : 0);
}

static inline void mark_unsplit(const struct batch *batch, struct tile *tile, unsigned lane) {
  const struct game *game = batch->game;
  uint64_t *sets = tile_set(tile, batch->plan, lane, false), heap = tile->first + lane;
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] & LEAVES_ONE)
      set_add(sets, code_place(batch->plan, unsplit_option(batch->table, heap, take)));
  if (game->endless_ones)
    set_add(sets, code_place(batch->plan, coding_zero(batch->table->coding, heap)));
}

static inline bool near_split_gives(const struct batch *batch, uint64_t heap, unsigned code) {
  const struct table *table = batch->table;
  size_t cut = batch->plan->cut;
  for (unsigned i = 0; i < batch->game->splits; i++)
    if (table->primitives->find(table->codes + 1,
                                table_tail(table, heap - batch->game->split[i] - 1), cut,
                                (uint16_t)code) < cut)
      return true;
  return false;
}

static uint64_t scanned_for(const struct lane *lane, unsigned index) {
  unsigned stages = 0;
  while (stages < MAX_STAGES && index < lane->cleared[FIRST_STAGE + stages]) stages++;
  return ((UINT64_C(1) << stages) - 1) * SCAN_BLOCK;
}

/* No option reaches the limit, since no smaller heap's value does. */
static inline bool find_mex(const struct batch *batch, struct tile *tile, unsigned lane,
                            struct frontier *frontier, struct watch *watch, struct candidate *mex) {
  mark_unsplit(batch, tile, lane);
  while ((*mex = least_missing(batch, tile, lane)).value < batch->plan->limit) {
    if (near_split_gives(batch, tile->first + lane, code_of(*mex))) {
      if (!mex->common) frontier->wasted += scanned_for(&tile->lane[lane], mex->index);
    } else {
      enum answer answer = !batch->game->splits ? ABSENT
                           : mex->common        ? common_ask(batch, tile, lane, mex->index, watch)
                                         : far_ask_rare(batch, tile, lane, mex->index, watch);
      if (answer != PRESENT) return answer == ABSENT;
    }
    set_add(tile_set(tile, batch->plan, lane, mex->common), mex->index);
  }
  return true;
}

/* False if the batch cannot go on past the heap. */
static inline bool add_heap(const struct batch *batch, struct frontier *frontier,
                            struct candidate mex) {
  const struct plan *plan = batch->plan;
  uint64_t heap = frontier->heaps++;
  frontier->codes[heap - batch->table->shift] = (uint16_t)code_of(mex);
  if (plan->hashes.place)
    *hashes_tail(&plan->hashes, batch->table, heap) = hash_of(&plan->hashes, code_of(mex));
  bool holds = mex.value < plan->limit;
  if (frontier->scarce) {
    scarce_add(frontier->scarce, code_of(mex));
    holds = holds && scarce_has_room(frontier->scarce);
  }
  if (mex.common || !plan->classed) return holds;
  rare_add(frontier->rare, heap, (uint16_t)mex.index);
  return holds && frontier->rare->count < frontier->rare->room && !batch->table->tail_from;
}

enum finish near_step(const struct batch *batch, struct tile *tile, struct frontier *frontier,
                      struct watch *watch) {
  enum finish finish = FINISHED;
  for (unsigned lane = 0; finish == FINISHED && lane < tile->heaps; lane++) {
    struct candidate mex;
    if (!find_mex(batch, tile, lane, frontier, watch, &mex))
      finish = BLOCKED;
    else if (mex.value >= VALUE_LIMIT)
      finish = OVERFLOWED;
    else if (!add_heap(batch, frontier, mex))
      finish = INTERRUPTED;
  }
  frontier->depth = most(frontier->depth, tile->depth);
  return finish;
}

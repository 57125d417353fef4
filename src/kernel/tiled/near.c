#include "kernel/tiled/near.h"

#include "kernel/tiled/common.h"
#include "kernel/tiled/far.h"

static inline struct candidate least_missing(const struct batch *batch, const struct tile *tile,
                                             unsigned lane) {
  const struct plan *plan = batch->plan;
  struct coding coding = batch->table->coding;
  unsigned rare = set_missing(tile_set(tile, plan, lane, false), plan, tile->lane[lane].least);
  unsigned common = plan->classed ? set_missing(tile_set(tile, plan, lane, true), plan, 0) : 0;
  unsigned rare_value = plan_value(plan, coding, tile->first + lane, false, rare);
  unsigned common_value = plan_value(plan, coding, tile->first + lane, true, common);
  return common_value < rare_value
             ? (struct candidate){common_value, .label = (uint16_t)(COMMON | common)}
             : (struct candidate){rare_value, .label = (uint16_t)rare};
}

/* Whether a split whose smaller part is from `from` to `to` - 1 gives the label. */
static inline bool near_split_gives(const struct batch *batch, uint64_t heap, unsigned label,
                                    uint64_t from, uint64_t to) {
  const struct table *table = batch->table;
  for (unsigned i = 0; from < to && i < batch->game->splits; i++)
    if (table->primitives->find(table->labels + from,
                                table_tail(table, heap - batch->game->split[i] - from), to - from,
                                (uint16_t)label) < to - from)
      return true;
  return false;
}

static uint64_t scanned_for(const struct lane *lane, unsigned index) {
  unsigned stages = 0;
  while (stages < MAX_STAGES && index < lane->cleared[FIRST_STAGE + stages]) stages++;
  return ((UINT64_C(1) << stages) - 1) * SCAN_BLOCK;
}

/* Strikes off candidates until one is given by no split whose smaller part is `from` or more.  With
 * `last`, all earlier heaps are finished, and the moves that do not split count too.  False if
 * there is no answer yet.  No option reaches the limit, since no smaller heap's value does. */
static inline bool settle(const struct batch *batch, struct tile *tile, unsigned lane,
                          uint32_t from, bool last, struct search_state *search) {
  const struct plan *plan = batch->plan;
  struct candidate *candidate = &tile->candidate[lane];
  uint64_t heap = tile->first + lane;
  for (;; candidate->checked = 0) {
    bool fresh = !candidate->checked;
    if (fresh) *candidate = least_missing(batch, tile, lane);
    if (candidate->value >= plan->limit) return true;
    unsigned label = candidate->label;
    bool common = plan->classed && label & COMMON;
    unsigned index = common ? label ^ COMMON : label;
    if (near_split_gives(batch, heap, label, from, fresh ? plan->cut + 1 : candidate->checked) ||
        (last && unsplit_gives(batch->game, batch->table, heap, label))) {
      if (!common) tile->wasted += scanned_for(&tile->lane[lane], index);
    } else {
      enum answer answer = !fresh || !batch->game->splits ? ABSENT
                           : common ? common_ask(batch, tile, lane, index, search)
                                    : far_ask_rare(batch, tile, lane, index, search);
      if (answer == ABSENT) candidate->checked = from;
      if (answer != PRESENT) return answer == ABSENT;
    }
    set_add(tile_set(tile, plan, lane, common), index);
  }
}

void near_advance(const struct batch *batch, struct tile *tile, uint64_t finished,
                  struct search_state *search) {
  /* The least part whose partner is finished, whatever the take. */
  for (unsigned lane = 0; lane < tile->heaps && !search->stopped; lane++)
    settle(batch, tile, lane, (uint32_t)(tile->first + lane - finished + 1), false, search);
}

/* False if the batch cannot go on past the heap. */
static inline bool add_heap(const struct batch *batch, struct table_growth *growth,
                            struct candidate mex) {
  const struct plan *plan = batch->plan;
  uint64_t heap = growth->heaps++;
  growth->labels[heap - batch->table->shift] = mex.label;
  if (plan->hashes.place)
    *hashes_tail(&plan->hashes, batch->table, heap) = hash_of(&plan->hashes, mex.label);
  bool holds = mex.value < plan->limit;
  if (mex.label & COMMON || !plan->classed) return holds;
  rare_add(growth->rare, heap, mex.label);
  return holds && growth->rare->count < growth->rare->room && !batch->table->tail_from;
}

enum finish near_step(const struct batch *batch, struct tile *tile, struct table_growth *growth,
                      struct search_state *search) {
  for (unsigned lane = 0; lane < tile->heaps; lane++) {
    if (!settle(batch, tile, lane, 1, true, search)) return BLOCKED;
    if (tile->candidate[lane].value >= VALUE_LIMIT) return OVERFLOWED;
    if (!add_heap(batch, growth, tile->candidate[lane])) return INTERRUPTED;
  }
  return FINISHED;
}

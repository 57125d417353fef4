#include "kernel/tiled/far.h"

#include "kernel/tiled/common.h"
#include "kernel/tiled/learned.h"
#include "kernel/tiled/look.h"
#include "kernel/tiled/scan.h"

/* The number of rare indices whose values lie under that of a common one. */
static unsigned rare_under(const struct batch *batch, uint64_t heap, unsigned common) {
  struct coding coding = batch->table->coding;
  return (unsigned)least(coding_other_under(coding, common, !coding_swap(coding, heap)),
                         batch->plan->indices);
}

/* Settles each heap's least common candidates, as far as far splits can. */
static void find_ends(const struct batch *batch, struct tile *tile, struct search_state *search) {
  const struct plan *plan = batch->plan;
  for (unsigned lane = 0; lane < tile->heaps; lane++) {
    const uint64_t *set = tile_set(tile, plan, lane, true);
    unsigned index = set_missing(set, plan, 0);
    while (index < plan->indices && common_ask(batch, tile, lane, index, search) == PRESENT)
      index = set_missing(set, plan, index);
    for (unsigned i = 1; i < plan->candidates && index < plan->indices; i++)
      index = set_missing(set, plan, index + 1);
    tile->lane[lane].end =
        rare_under(batch, tile->first + lane, (unsigned)least(index, plan->indices));
  }
}

/* One lane's set serves several heaps, one for each take.  So marking can skip only the indices
 * past the largest that any of them still needs. */
static const uint16_t *marking_ends(const struct batch *batch, const struct tile *tile) {
  const struct game *game = batch->game;
  if (!batch->plan->classed) return NULL;
  for (unsigned lane = 0; lane < batch->plan->lanes; lane++) {
    uint64_t end = 0;
    for (unsigned i = 0; i < game->splits; i++) {
      unsigned heap = heap_lane(game, lane, i);
      if (heap < tile->heaps) end = most(end, tile->lane[heap].end);
    }
    tile->ends[lane] = (uint16_t)end;
  }
  return tile->ends;
}

static void look_at_witness_rows(const struct batch *batch, struct tile *tile,
                                 struct search_state *search) {
  const struct plan *plan = batch->plan;
  const struct row_set *set = plan->witnesses.set, *end = set + plan->witnesses.count;
  for (; set < end && !search_must_end(search, set->rows.count * tile->heaps); set++) {
    if (set->look == SHARED)
      look_shared(batch, tile, set->rows, false, marking_ends(batch, tile));
    else
      look_marked(batch, tile, set->rows, table_tail(batch->table, tile->first), false, NULL);
  }
}

void far_step(const struct batch *batch, struct tile *tile, struct search_state *search) {
  const struct plan *plan = batch->plan;
  if (!batch->game->splits) return;
  if (plan->classed) {
    common_look(batch, tile, search);
    find_ends(batch, tile, search);
  }
  for (unsigned lane = 0; !plan->classed && lane < tile->heaps; lane++)
    tile->lane[lane].end = plan->indices;
  look_at_witness_rows(batch, tile, search);
  for (unsigned lane = 0; lane < tile->heaps; lane++) tile->lane[lane].filter.count = 0;
  learned_mark(batch, tile);
  unsigned stages = (unsigned)least(scan_stages(batch, tile), batch->far_stages);
  /* In a sweep the least candidate is often not one that the first stages were asked for. */
  for (unsigned lap = 0; lap < (plan->classed ? 1U : 3U); lap++)
    scan_lanes(batch, tile, 0, tile->heaps, stages, search);
}

enum answer far_ask_rare(const struct batch *batch, struct tile *tile, unsigned lane,
                         unsigned index, struct search_state *search) {
  const struct plan *plan = batch->plan;
  struct lane *this = &tile->lane[lane];
  const uint64_t *set = tile_set(tile, plan, lane, false);
  unsigned stages = scan_stages(batch, tile), early = (unsigned)least(stages, batch->far_stages);
  /* The early stages seek all that the heap is likely to need, and the later ones this alone. */
  if (plan->classed)
    this->end = (uint32_t)most(
        index + 1,
        rare_under(batch, tile->first + lane,
                   (unsigned)least(set_missing(set + plan->words, plan, 0), plan->indices)));
  else
    this->end = plan->indices;
  if (!scan_lanes(batch, tile, lane, lane + 1, early, search)) return UNKNOWN;
  if (set_has(set, index)) return PRESENT;
  this->end = index + 1;
  if (early < stages && !scan_lanes(batch, tile, lane, lane + 1, stages, search)) return UNKNOWN;
  if (set_has(set, index)) return PRESENT;
  uint64_t part = scan_end(batch, tile);
  enum answer answer =
      splits_give(batch->game, batch->table, tile->first + lane, index, &part, UINT64_MAX, search);
  if (answer == PRESENT) tile->depth = most(tile->depth, part);
  return answer;
}

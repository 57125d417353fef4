#include "kernel/tiled/common.h"

#include "kernel/tiled/look.h"

/* The group's rows, and what stands for the tile's first heap.  A recent rare heap that is not
 * below every remainder, or is within the cut of every heap, is a part of near splits only. */
static struct row_set group_rows(const struct batch *batch, const struct tile *tile, unsigned group,
                                 const uint16_t **remainder) {
  const struct plan *plan = batch->plan;
  *remainder = table_tail(batch->table, tile->first);
  if (group < plan->rare.count) return plan->rare.set[group];
  if (batch->table->tail_from) {
    *remainder =
        batch->distant.count ? batch->distant_remainder + (tile->first - batch->from) : NULL;
    return (struct row_set){MARKED, batch->distant};
  }
  size_t end =
      most(plan->recent, rare_below(batch->rare, least(tile_remainder(batch, tile),
                                                       tile->first + plan->heaps - plan->cut)));
  return (struct row_set){plan->recent_look, rare_rows(batch->rare, plan->recent, end)};
}

void common_look(const struct batch *batch, struct tile *tile, struct search_state *search) {
  const struct plan *plan = batch->plan;
  for (unsigned group = 0; group <= plan->rare.count; group++) {
    const uint16_t *remainder;
    struct row_set set = group_rows(batch, tile, group, &remainder);
    if (search_must_end(search, set.rows.count * tile->heaps)) return;
    if (set.look == FILTERED && set.rows.count) {
      for (unsigned lane = 0; lane < tile->heaps; lane++)
        tile_fill_filter(
            batch, tile, lane, true,
            batch->table->primitives->missing_end(tile_set(tile, plan, lane, true), 0,
                                                  (unsigned)tile->quota[group], plan->indices));
      uint64_t passed = look_filtered(batch, tile, set.rows, search);
      if (search->stopped) return;
      tile->too_many[group] += passed + set.rows.count * tile->heaps / 512;
      for (unsigned lane = 0; lane < tile->heaps; lane++)
        tile->lane[lane].cleared[group] = tile->lane[lane].next;
    } else {
      if (set.look == SHARED)
        look_shared(batch, tile, set.rows, true, NULL);
      else
        look_marked(batch, tile, set.rows, remainder, true, NULL);
      for (unsigned lane = 0; lane < tile->heaps; lane++)
        tile->lane[lane].cleared[group] = set.rows.count ? plan->bound : plan->indices;
    }
  }
}

enum answer common_ask(const struct batch *batch, struct tile *tile, unsigned lane, unsigned index,
                       struct search_state *search) {
  enum { RUN = 1024 };
  const struct plan *plan = batch->plan;
  uint64_t *set = tile_set(tile, plan, lane, true);
  for (unsigned group = 0; group <= plan->rare.count; group++) {
    uint32_t *cleared = &tile->lane[lane].cleared[group];
    if (index < *cleared) continue;
    const uint16_t *remainder;
    struct row_set rows = group_rows(batch, tile, group, &remainder);
    /* Past the bound nearly every index is missing, so more candidates would not have helped. */
    if (rows.look == FILTERED && index < plan->bound)
      tile->too_few[group] += rows.rows.count * batch->game->splits;
    for (size_t row = 0; row < rows.rows.count; row += RUN) {
      if (search_must_end(search, 16 * RUN)) return UNKNOWN;
      look_alone(batch, rows_part(rows.rows, row, RUN), remainder + lane, set);
    }
    *cleared = plan->indices;
    if (set_has(set, index)) return PRESENT;
  }
  return ABSENT;
}

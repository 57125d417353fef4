#include "kernel/tiled/common.h"

#include "kernel/tiled/look.h"

/* The group's rows, and what stands for the tile's first heap.  A recent rare heap that is not
 * below every rest, or is not finished yet, is a part of near splits only. */
static struct row_set group_rows(const struct batch *batch, const struct tile *tile, unsigned group,
                                 const uint16_t **rest) {
  const struct plan *plan = batch->plan;
  *rest = table_tail(batch->table, tile->first);
  if (group < plan->rare.count) return plan->rare.set[group];
  if (batch->table->tail_from) {
    *rest = batch->distant.count ? batch->distant_rest + (tile->first - batch->from) : NULL;
    return (struct row_set){MARKED, batch->distant};
  }
  size_t end = most(plan->recent, rare_below(batch->rare, tile_rest(batch, tile)));
  return (struct row_set){plan->recent_look, rare_rows(batch->rare, plan->recent, end)};
}

/* With their scarce partners marked, these rows have nothing more to give but blind indices. */
static void look_deferred(const struct batch *batch, struct tile *tile, struct rows rows,
                          unsigned group) {
  const struct plan *plan = batch->plan;
  scarce_mark(plan->scarce, batch->game, rows, tile->first,
              (struct sets){tile_set(tile, plan, 0, true), sets_stride(plan), tile->heaps,
                            plan->indices, NULL});
  for (unsigned lane = 0; lane < tile->heaps; lane++) {
    const uint64_t *set = tile_set(tile, plan, lane, true);
    unsigned word = 0;
    while (word < plan->words && !(plan->scarce->blind[word] & ~set[word])) word++;
    tile->lane[lane].cleared[group] =
        word < plan->words
            ? 64 * word + (unsigned)__builtin_ctzll(plan->scarce->blind[word] & ~set[word])
            : plan->indices;
  }
}

void common_look(const struct batch *batch, struct tile *tile, struct watch *watch) {
  const struct plan *plan = batch->plan;
  for (unsigned group = 0; group <= plan->rare.count; group++) {
    const uint16_t *rest;
    struct row_set set = group_rows(batch, tile, group, &rest);
    if (watch_ends(watch, set.rows.count * tile->heaps)) return;
    if (set.look == DEFERRED) {
      look_deferred(batch, tile, set.rows, group);
    } else if (set.look == FILTERED && set.rows.count) {
      unsigned quota = rows_quota(plan, group);
      for (unsigned lane = 0; lane < tile->heaps; lane++)
        tile_nominate(
            batch, tile, lane, true,
            batch->table->primitives->missing_end(tile_set(tile, plan, lane, true), 0,
                                                  (unsigned)tile->nominees[quota], plan->indices));
      uint64_t passed = look_filtered(batch, tile, set.rows, watch);
      if (watch->stopped) return;
      tile->too_many[quota] += passed + set.rows.count * tile->heaps / 512;
      for (unsigned lane = 0; lane < tile->heaps; lane++)
        tile->lane[lane].cleared[group] = tile->lane[lane].next;
    } else {
      if (set.look == SHARED)
        look_shared(batch, tile, set.rows, true, NULL);
      else
        look_marked(batch, tile, set.rows, rest, true, NULL);
      for (unsigned lane = 0; lane < tile->heaps; lane++)
        tile->lane[lane].cleared[group] = set.rows.count ? plan->bound : plan->indices;
    }
  }
}

enum answer common_ask(const struct batch *batch, struct tile *tile, unsigned lane, unsigned index,
                       struct watch *watch) {
  enum { RUN = 1024 };
  const struct plan *plan = batch->plan;
  uint64_t *set = tile_set(tile, plan, lane, true);
  for (unsigned group = 0; group <= plan->rare.count; group++) {
    uint32_t *cleared = &tile->lane[lane].cleared[group];
    if (index < *cleared) continue;
    const uint16_t *rest;
    struct row_set rows = group_rows(batch, tile, group, &rest);
    if (rows.look == DEFERRED && *cleared && !set_has(plan->scarce->blind, index)) continue;
    /* Past the bound nearly every index is missing, so more nominees would not have helped. */
    if (rows.look == FILTERED && index < plan->bound)
      tile->too_few[rows_quota(plan, group)] += rows.rows.count * batch->game->splits;
    for (size_t row = 0; row < rows.rows.count; row += RUN) {
      /* Deferred rows give each blind index many times over, so the first few of them will do. */
      if (rows.look == DEFERRED && set_has(set, index)) return PRESENT;
      if (watch_ends(watch, 16 * RUN)) return UNKNOWN;
      look_alone(batch, rows_part(rows.rows, row, RUN), rest + lane, set);
    }
    *cleared = plan->indices;
    if (set_has(set, index)) return PRESENT;
  }
  return ABSENT;
}

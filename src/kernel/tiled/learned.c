#include "kernel/tiled/learned.h"

/* Marks the rows from `first` on, of which only those that still serve are kept. */
static void mark_from(const struct batch *batch, struct tile *tile, unsigned first) {
  const struct work *work = batch->work;
  const struct plan *plan = batch->plan;
  const uint16_t *lowest = table_tail(&work->table, tile->first - MAX_DIGITS);
  uint64_t back[MAX_LEARNED];
  uint16_t code[MAX_LEARNED];
  struct rows rows = {back, code, 0};
  for (unsigned i = first; i < tile->learned_count; i++) {
    struct learned row = tile->learned[i];
    if (row.until < tile->first || row.heap + MAX_DIGITS >= tile->first) continue;
    uint64_t from = tile->first - MAX_DIGITS - row.heap, to = tile->first + plan->lanes - row.heap;
    const uint16_t *partners = table_view(&work->table, from, to);
    if (!partners || (work->game.unequal && from <= row.heap && row.heap < to)) continue;
    tile->learned[first + rows.count] = row;
    back[rows.count] = (uint64_t)(lowest - partners);
    code[rows.count++] = row.code;
  }
  tile->learned_count = first + (unsigned)rows.count;
  for (unsigned i = 0; rows.count && i < work->game.splits; i++)
    work->primitives->mark(rows, lowest + MAX_DIGITS - work->game.split[i],
                           tile_sets(tile, plan, false, NULL));
}

void learned_add(const struct batch *batch, struct tile *tile, const struct part parts[2]) {
  unsigned first = tile->learned_count;
  if (first + 2 > MAX_LEARNED) return;
  /* Rows that prove useless have by then cost about as much as the search that found them. */
  uint64_t until = tile->first + parts[0].heap / 4 * batch->plan->tiles;
  for (unsigned i = 0; i < 2; i++)
    tile->learned[tile->learned_count++] = (struct learned){parts[i].heap, until, parts[i].code};
  mark_from(batch, tile, first);
}

void learned_mark(const struct batch *batch, struct tile *tile) {
  if (tile->learned_count) mark_from(batch, tile, 0);
}

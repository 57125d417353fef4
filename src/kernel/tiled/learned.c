#include "kernel/tiled/learned.h"

#include "kernel/tiled/look.h"

/* Marks the rows from `first` on, of which only those that still serve are kept. */
static void mark_from(const struct batch *batch, struct tile *tile, unsigned first) {
  const uint16_t *lowest = table_tail(batch->table, tile->first - MAX_DIGITS);
  uint64_t back[MAX_LEARNED];
  uint16_t label[MAX_LEARNED];
  struct rows rows = {back, label, 0};
  for (unsigned i = first; i < tile->learned_count; i++) {
    struct learned row = tile->learned[i];
    if (row.until < tile->first || row.heap + MAX_DIGITS >= tile->first) continue;
    uint64_t from = tile->first - MAX_DIGITS - row.heap,
             to = tile->first + batch->plan->lanes - row.heap;
    const uint16_t *partners = table_view(batch->table, from, to);
    if (!partners || (batch->game->unequal && from <= row.heap && row.heap < to)) continue;
    tile->depth = most(tile->depth, least(row.heap, to));
    tile->learned[first + rows.count] = row;
    back[rows.count] = (uint64_t)(lowest - partners);
    label[rows.count++] = row.label;
  }
  tile->learned_count = first + (unsigned)rows.count;
  look_marked(batch, tile, rows, lowest + MAX_DIGITS, false, NULL);
}

void learned_add(const struct batch *batch, struct tile *tile, uint64_t remainder, uint64_t part) {
  unsigned first = tile->learned_count;
  if (!batch->plan->learns_from || part < batch->plan->learns_from || first + 2 > MAX_LEARNED)
    return;
  /* Rows that prove useless have by then cost about as much as the search that found them. */
  uint64_t until = tile->first + part / 16 * batch->plan->tiles;
  tile->learned[first] = (struct learned){part, until, batch->table->labels[part]};
  tile->learned[first + 1] =
      (struct learned){remainder - part, until, *table_tail(batch->table, remainder - part)};
  tile->learned_count += 2;
  mark_from(batch, tile, first);
}

void learned_mark(const struct batch *batch, struct tile *tile) {
  if (tile->learned_count && batch->plan->learns_from) mark_from(batch, tile, 0);
}

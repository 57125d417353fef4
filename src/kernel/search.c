#include "kernel/search.h"

enum { FIRST_RUN = 256, LONGEST_RUN = 1 << 15 };

/* Looks at the splits of `rest` whose smaller part is from..to-1.  On PRESENT, *to is about where. */
static enum answer search_run(const struct batch *batch, uint64_t rest, uint64_t from, uint64_t *to,
                              unsigned code) {
  const struct work *work = batch->work;
  uint64_t end = least(*to, (rest - work->game.unequal) / 2 + 1);
  if (end <= from) return ABSENT;
  size_t count = end - from;
  uint16_t fetched[2][LONGEST_RUN];
  const uint16_t *part[2];
  for (unsigned i = 0; i < 2; i++) {
    uint64_t first = i ? rest - end + 1 : from;
    part[i] = table_view(&work->table, first, first + count);
    if (part[i]) continue;
    if (!batch->failure || !table_codes(&work->table, first, first + count, fetched[i], batch->failure))
      return UNKNOWN;
    part[i] = fetched[i];
  }
  size_t looked = work->primitives->find(part[0], part[1] + count - 1, count, (uint16_t)code);
  if (looked == count) return ABSENT;
  *to = from + looked;
  return PRESENT;
}

enum answer search_splits(const struct batch *batch, uint64_t heap, struct lead *lead,
                          uint64_t depth) {
  const struct game *game = &batch->work->game;
  while (lead->depth <= heap / 2) {
    if (lead->depth >= depth) return UNKNOWN;
    if (batch->failure && stop_asked(batch->stop)) {
      failure_set(batch->failure, STATUS_STOPPED, "stopped during a long search");
      return UNKNOWN;
    }
    /* The takes go side by side, as any of them may hold the nearest witness. */
    uint64_t to = lead->depth + least(most(lead->depth / 2, FIRST_RUN), LONGEST_RUN);
    for (unsigned i = 0; i < game->splits; i++) {
      enum answer answer = search_run(batch, heap - game->split[i], lead->depth, &to, lead->code);
      if (answer == PRESENT) lead->depth = to;
      if (answer != ABSENT) return answer;
    }
    lead->depth = to;
  }
  lead->depth = UINT64_MAX;
  return ABSENT;
}

enum answer search_rare_rows(const struct batch *batch, const struct tile *tile, unsigned lane,
                             unsigned index) {
  const struct game *game = &batch->work->game;
  for (unsigned level = 0; level < batch_levels(batch); level++) {
    if (index < tile->cleared[(size_t)level * batch->plan->lanes + lane]) continue;
    for (unsigned i = 0; i < game->splits; i++) {
      struct slices slices = batch_slices(batch, level, tile->first + lane, game->split[i]);
      const uint64_t *back = slices.rows.back;
      const uint16_t *code = slices.rows.code;
#pragma GCC unroll 4
      for (size_t row = 0; row < slices.rows.count; row++)
        if ((*(slices.rest - back[row]) ^ code[row]) == index) return PRESENT;
    }
  }
  return ABSENT;
}

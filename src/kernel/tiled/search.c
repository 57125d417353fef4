#include "kernel/tiled/search.h"

#include "kernel/tiled/learned.h"

enum { FIRST_RUN = 256, LONGEST_RUN = 1 << 15 };

/* Learns the witness that `find` came upon about so far along the run. */
static void learn(const struct batch *batch, struct tile *tile, uint64_t rest, uint64_t from,
                  const uint16_t *up, const uint16_t *down, size_t looked, unsigned code) {
  size_t at = looked - least(looked, FIND_BLUR);
  while ((up[at] ^ *(down - at)) != code) at++;
  learned_add(batch, tile, (struct part[]){{from + at, up[at]}, {rest - from - at, *(down - at)}});
}

/* Looks at the splits of `rest` whose smaller part is from..to-1.  On PRESENT, *to is about where.
 */
static enum answer search_run(const struct batch *batch, struct tile *tile, uint64_t rest,
                              uint64_t from, uint64_t *to, unsigned code) {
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
    if (!batch->failure ||
        !table_codes(&work->table, first, first + count, fetched[i], batch->failure))
      return UNKNOWN;
    part[i] = fetched[i];
  }
  const uint16_t *up = part[0], *down = part[1] + count - 1;
  size_t looked = work->primitives->find(up, down, count, (uint16_t)code);
  if (looked == count) return ABSENT;
  *to = from + looked;
  for (uint64_t deepest = batch->work->deepest;
       deepest < *to + FIND_BLUR &&
       !atomic_compare_exchange_weak(&batch->work->deepest, &deepest, *to + FIND_BLUR);)
    continue;
  if (*to >= LEARNED_DEPTH && !work->dense && code < batch->plan->bound)
    learn(batch, tile, rest, from, up, down, looked, code);
  return PRESENT;
}

enum answer search_splits(const struct batch *batch, struct tile *tile, unsigned lane,
                          uint64_t depth) {
  const struct game *game = &batch->work->game;
  struct lead *lead = &tile->lead[lane];
  uint64_t heap = tile->first + lane;
  const struct scarce *scarce = batch->plan->deferred.scarce;
  bool listed = scarce && !set_has(scarce->paired, lead->code);
  while (lead->depth <= heap / 2) {
    /* Most witnesses lie near the start, so the list waits until it is the shorter way. */
    if (listed && lead->depth > 4 * scarce->count) {
      if (scarce_gives(scarce, game, batch->work->table.codes, heap, batch->plan->cut, lead->code))
        return PRESENT;
      break;
    }
    if (lead->depth >= depth) return UNKNOWN;
    if (batch->failure && stop_asked(batch->stop)) {
      failure_set(batch->failure, STATUS_STOPPED, "stopped during a long search");
      return UNKNOWN;
    }
    /* The takes go side by side, as any of them may hold the nearest witness. */
    uint64_t to = lead->depth + least(most(lead->depth / 2, FIRST_RUN), LONGEST_RUN);
    for (unsigned i = 0; i < game->splits; i++) {
      enum answer answer =
          search_run(batch, tile, heap - game->split[i], lead->depth, &to, lead->code);
      if (answer == PRESENT) lead->depth = to;
      if (answer != ABSENT) return answer;
    }
    lead->depth = to;
  }
  lead->depth = UINT64_MAX;
  return ABSENT;
}

void search_mark(struct slices slices, uint64_t *set, unsigned indices) {
#pragma GCC unroll 4
  for (size_t row = 0; row < slices.rows.count; row++) {
    unsigned option = *(slices.rest - slices.rows.back[row]) ^ slices.rows.code[row];
    if (__builtin_expect(option < indices && !set_has(set, option), 0)) set_add(set, option);
  }
}

enum answer search_rare_rows(const struct batch *batch, struct tile *tile, unsigned lane,
                             unsigned index) {
  const struct game *game = &batch->work->game;
  const struct plan *plan = batch->plan;
  uint64_t *set = tile_set(tile, plan, lane, true);
  for (unsigned level = 0; level < batch_levels(batch); level++) {
    uint16_t *cleared = &tile->cleared[(size_t)level * plan->lanes + lane];
    bool deferred = is_deferred(plan, level);
    if (index < *cleared || (deferred && !set_has(plan->deferred.scarce->blind, index))) continue;
    /* Deferred rows give each blind index many times over, so the first few of them will do. */
    size_t rows = deferred ? plan->deferred.rows.count : 1, run = deferred ? FIRST_RUN : SIZE_MAX;
    for (size_t row = 0; row < rows; row += run) {
      if (set_has(set, index)) return PRESENT;
      for (unsigned i = 0; i < game->splits; i++) {
        struct slices slices = batch_slices(batch, level, tile->first + lane, game->split[i]);
        slices.rows = rows_part(slices.rows, row, run);
        search_mark(slices, set, plan->indices);
      }
    }
    *cleared = COMMON;
    if (set_has(set, index)) return PRESENT;
  }
  return ABSENT;
}

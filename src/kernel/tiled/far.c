/* The far step of a tile.  Across the lanes a row is a slice of the table XOR a constant.  The most
 * useful rows are marked, which fills most of each set; the many others are only matched against
 * the few least indices still missing.  `cleared` records how far each level has been accounted
 * for, so that nothing is taken as absent on the strength of rows that never saw it. */
#include <string.h>

#include "kernel/tiled/learned.h"
#include "kernel/tiled/search.h"

struct slices batch_slices(const struct batch *batch, unsigned level, uint64_t heap,
                           unsigned take) {
  const struct plan *plan = batch->plan;
  const struct work *work = batch->work;
  if (level > plan->rare.levels && !plan->deferred.scarce)
    return (struct slices){batch->distant, batch->distant_rest + (heap - batch->from) - take};
  const uint16_t *rest = table_tail(&work->table, heap - take);
  if (level < plan->rare.levels) return (struct slices){plan->rare.level[level].rows, rest};
  if (is_deferred(plan, level)) return (struct slices){plan->deferred.rows, rest};
  /* A rare heap that is not finished yet, or not below this rest, is part of near splits only. */
  size_t end = least(rare_below(&work->rare, heap - take), plan->distant);
  return (struct slices){rare_rows(&work->rare, plan->recent, end), rest};
}

/* Fills the slots with each lane's least missing indices from next[lane] on, below end[lane]. */
static void nominate(const struct plan *plan, const struct tile *tile, unsigned group, bool common,
                     unsigned slots, uint16_t *next, const uint16_t *end) {
  struct candidates *candidates = &tile->candidates[group];
  /* A slot left over asks for index 0, which does no harm. */
  memset(candidates->code, 0, slots * sizeof *candidates->code);
  memset(candidates->found, 0, slots * sizeof *candidates->found);
  unsigned used = 0;
  for (unsigned i = 0, lane = group * GROUP_LANES; i < GROUP_LANES; i++, lane++) {
    const uint64_t *set = tile_set(tile, plan, lane, common);
    unsigned index = set_missing(set, plan, next[lane]), stop = end ? end[lane] : plan->indices;
    unsigned slot = 0;
    for (; slot < slots && index < stop; index = set_missing(set, plan, index + 1))
      candidates->code[slot++][i] = (uint16_t)index;
    next[lane] = (uint16_t)index;
    if (slot > used) used = slot;
  }
  candidates->slots = used;
}

static void strike(const struct plan *plan, const struct tile *tile, unsigned group, bool common) {
  const struct candidates *candidates = &tile->candidates[group];
  for (unsigned slot = 0; slot < candidates->slots; slot++)
    for (uint32_t found = candidates->found[slot]; found; found &= found - 1) {
      unsigned i = (unsigned)__builtin_ctz(found);
      set_add(tile_set(tile, plan, group * GROUP_LANES + i, common), candidates->code[slot][i]);
    }
}

/* Takes a block of rows across the whole tile before the next, so that it stays in cache. */
static void match_rows(const struct batch *batch, const struct tile *tile, struct slices slices) {
  const struct plan *plan = batch->plan;
  size_t block = plan->scattered ? 64 : 512;
  for (size_t row = 0; row < slices.rows.count; row += block) {
    struct rows rows = rows_part(slices.rows, row, block);
    struct rows ahead = rows_part(slices.rows, row + rows.count, plan->scattered ? block : 0);
    for (unsigned lane = 0; lane < plan->lanes; lane += GROUP_LANES) {
      for (size_t i = 0; i < ahead.count; i++)
        __builtin_prefetch(slices.rest + lane - ahead.back[i], 0, 2);
      struct candidates *candidates = &tile->candidates[lane / GROUP_LANES];
      if (candidates->slots) batch->work->primitives->match(rows, slices.rest + lane, candidates);
    }
  }
}

/* Marks the first lanes.  Where each row is a cache miss, a group of lanes costs less than one or
 * two lanes do singly. */
static void mark_first_lanes(const struct batch *batch, struct slices slices, struct sets sets,
                             unsigned lanes) {
  if (batch->plan->scattered && lanes <= GROUP_LANES) {
    sets.lanes = GROUP_LANES;
    batch->work->primitives->mark(slices.rows, slices.rest, sets);
    return;
  }
  for (unsigned lane = 0; lane < least(lanes, sets.lanes); lane++)
    search_mark((struct slices){slices.rows, slices.rest + lane}, sets.bits + lane * sets.stride,
                batch->plan->indices);
}

/* A larger take leaves the rest that the smallest take leaves of an earlier lane.  So empty sets
 * are marked for the smallest take alone, and each then takes in those before it.  The lanes with
 * none so far before them come last, when no set is read for the smallest take any more. */
static void mark_and_share(const struct batch *batch, const struct slices *slices,
                           struct sets sets) {
  const struct game *game = &batch->work->game;
  batch->work->primitives->mark(slices[0].rows, slices[0].rest, sets);
  for (unsigned lane = sets.lanes; lane-- > 0;)
    for (unsigned i = 1; i < game->splits; i++) {
      unsigned before = game->split[i] - game->split[0];
      if (lane < before) continue;
      uint64_t *set = sets.bits + lane * sets.stride;
      const uint64_t *earlier = set - before * sets.stride;
      for (unsigned word = 0; word < batch->plan->words; word++) set[word] |= earlier[word];
    }
  for (unsigned i = 1; i < game->splits; i++)
    mark_first_lanes(batch, slices[i], sets, game->split[i] - game->split[0]);
}

/* Applies one level, given for each splitting take.  Sets cleared[lane]. */
static void apply(const struct batch *batch, const struct tile *tile, bool common,
                  struct method method, const struct slices *slices, uint16_t *cleared,
                  const uint16_t *end) {
  const struct plan *plan = batch->plan;
  unsigned splits = batch->work->game.splits, lanes = plan->lanes;
  uint16_t marked = (uint16_t)(method.marked ? plan->bound : 0);
  for (unsigned lane = 0; lane < lanes; lane++) cleared[lane] = marked;
  struct sets sets = tile_sets(tile, plan, common, end);
  if (method.shared && splits) mark_and_share(batch, slices, sets);
  for (unsigned i = 0; method.marked && !method.shared && i < splits; i++)
    batch->work->primitives->mark(slices[i].rows, slices[i].rest, sets);
  if (method.slots) {
    for (unsigned group = 0; group < lanes / GROUP_LANES; group++)
      nominate(plan, tile, group, common, method.slots, cleared, end);
    for (unsigned i = 0; i < splits; i++) match_rows(batch, tile, slices[i]);
    for (unsigned group = 0; group < lanes / GROUP_LANES; group++)
      strike(plan, tile, group, common);
  }
}

/* With their scarce partners marked, these rows have nothing more to give but blind indices. */
static void apply_deferred(const struct batch *batch, const struct tile *tile, uint16_t *cleared) {
  const struct plan *plan = batch->plan;
  const struct scarce *scarce = plan->deferred.scarce;
  struct sets sets = tile_sets(tile, plan, true, NULL);
  sets.bound = plan->indices;
  scarce_mark(scarce, &batch->work->game, plan->deferred.rows, tile->first, sets);
  for (unsigned lane = 0; lane < plan->lanes; lane++) {
    const uint64_t *set = tile_set(tile, plan, lane, true);
    cleared[lane] = COMMON;
    for (unsigned word = 0; word < plan->words && cleared[lane] == COMMON; word++) {
      uint64_t doubted = scarce->blind[word] & ~set[word];
      if (doubted) cleared[lane] = (uint16_t)(64 * word + (unsigned)__builtin_ctzll(doubted));
    }
  }
}

static void apply_rare_rows(const struct batch *batch, struct tile *tile) {
  const struct plan *plan = batch->plan;
  const struct game *game = &batch->work->game;
  unsigned lanes = plan->lanes;
  for (unsigned lane = 0; lane < lanes; lane++) tile->proved[lane] = COMMON;
  for (unsigned level = 0; level < batch_levels(batch); level++) {
    struct slices slices[MAX_DIGITS + 1];
    size_t rows = 0;
    for (unsigned i = 0; i < game->splits; i++) {
      slices[i] = batch_slices(batch, level, tile->first, game->split[i]);
      rows += slices[i].rows.count;
    }
    uint16_t *cleared = tile->cleared + (size_t)level * lanes;
    if (!rows) {
      for (unsigned lane = 0; lane < lanes; lane++) cleared[lane] = COMMON;
      continue;
    }
    if (is_deferred(plan, level))
      apply_deferred(batch, tile, cleared);
    else
      apply(batch, tile, true,
            level < plan->rare.levels ? plan->rare.level[level].method : plan->unranked, slices,
            cleared, NULL);
    for (unsigned lane = 0; lane < lanes; lane++)
      tile->proved[lane] = cleared[lane] < tile->proved[lane] ? cleared[lane] : tile->proved[lane];
  }
}

static void apply_witnesses(const struct batch *batch, struct tile *tile) {
  const struct plan *plan = batch->plan;
  const struct work *work = batch->work;
  uint16_t *next = tile->cleared + (size_t)ALL_LEVELS * plan->lanes, *end = NULL;
  for (unsigned level = 0; level < plan->witnesses.levels; level++) {
    const struct level *witnesses = &plan->witnesses.level[level];
    if (!end && (!witnesses->method.marked || plan->words > 3)) {
      /* Rare values above the second common candidate are hardly ever asked for. */
      end = next + plan->lanes;
      for (unsigned lane = 0; lane < plan->lanes; lane++) {
        const uint64_t *set = tile_set(tile, plan, lane, true);
        unsigned second = set_missing(set, plan, set_missing(set, plan, 0) + 1);
        end[lane] = (uint16_t)least((second | work->table.coding.below) + 1, plan->indices);
      }
    }
    struct slices slices[MAX_DIGITS + 1];
    for (unsigned i = 0; i < work->game.splits; i++)
      slices[i] = (struct slices){witnesses->rows,
                                  table_tail(&work->table, tile->first - work->game.split[i])};
    apply(batch, tile, false, witnesses->method, slices, next, end);
  }
}

/* With no class, every split must be looked at for absence, and witnesses lie at all depths.  So
 * all the splits that the lanes share are marked, as far as both parts are resident. */
static void sweep(const struct batch *batch, struct tile *tile) {
  enum { RUN = 8192, DEEPEST = 1 << 23 /* a deeper sweep would keep a signal waiting */ };
  const struct plan *plan = batch->plan;
  const struct work *work = batch->work;
  uint64_t end = least((tile->first - MAX_DIGITS) / 2, DEEPEST / (work->game.splits + 1));
  end =
      least(end, least(table_head_kept(&work->table), table_tail_kept(&work->table) - MAX_DIGITS));
  for (uint64_t back[RUN]; tile->swept < end;) {
    struct rows rows = {back, work->table.codes + tile->swept, least(RUN, end - tile->swept)};
    for (size_t row = 0; row < rows.count; row++) back[row] = tile->swept++;
    for (unsigned i = 0; i < work->game.splits; i++)
      work->primitives->mark(rows, table_tail(&work->table, tile->first - work->game.split[i]),
                             tile_sets(tile, plan, false, NULL));
  }
}

void tile_far(const struct batch *batch, struct tile *tile) {
  const struct plan *plan = batch->plan;
  memset(tile->sets, 0, 2 * sizeof *tile->sets * plan->words * plan->lanes);
  tile->searched = 0;
  tile->swept = batch->work->game.splits ? plan->cut + 1 : UINT64_MAX;
  if (batch->work->dense) {
    sweep(batch, tile);
  } else {
    apply_rare_rows(batch, tile);
    apply_witnesses(batch, tile);
    learned_mark(batch, tile);
  }
}

#include "core/sieve.h"

// Values drift as heaps grow, so the first splits all give much the same options.  These runs of
// parts are scattered by the golden ratio, and lie thicker among the small heaps, whose values vary
// more.  They are under half of each heap, so none is an equal split.
//
// GROUP neighbouring remainders share their larger parts, so those are gathered once for all.  For
// remainder i of a group, each smaller part is then i more than for the first.
static void try_runs(Tile *tile, Span low, uint64_t limit) {
  enum { WIDE = RUN + GROUP };  // a run, and the parts that the group's other remainders add to it
  const Vectors *vectors = tile->context->vectors;
  _Alignas(64) uint16_t smaller[GROUP][ROW], larger[CHUNK], reversed[CHUNK / RUN * WIDE + GROUP];
  uint16_t *end = reversed + CHUNK / RUN * WIDE;
  uint32_t last[CHUNK / RUN], before_end[CHUNK / RUN];
  Range remainders = remainders_of(tile);
  uint64_t runs = minus(MIN(MIN(limit, minus(remainders.from / 2, 1)), 1 << 18), GROUP) / RUN;
  uint64_t all = MIN(runs, MAX(256, runs / 4)) * RUN;
  for (uint64_t tried = 0, count; tried < all && is_seeking(tile); tried += count) {
    count = next_count(tile, tried, all);
    for (uint32_t k = 0; k < count / RUN; k++) {
      uint64_t share = (uint32_t)((tried / RUN + k) * 0x9e3779b9);
      last[k] = (uint32_t)(((share * share >> 32) * runs >> 32) + 1) * RUN;
      before_end[k] = (k + 1) * WIDE;
      vectors->reverse(at(low, last[k] - RUN + 1), WIDE, end - before_end[k]);
    }
    for (size_t i = 0; i < GROUP; i++)
      vectors->gather(end + GROUP - i, before_end, count / RUN, smaller[i]);
    for (uint64_t remainder = remainders.from, group = 0; remainder < remainders.to; remainder++) {
      if (tile->done[remainder - remainders.from]) continue;
      if (remainder >= group + GROUP) {
        group = remainder;
        vectors->gather(at(tile->span, group), last, count / RUN, larger);
      }
      seek_in_remainder(tile, remainder, ALL_VALUES, larger, smaller[remainder - group], count);
    }
  }
}

// Neighbouring parts give much the same options, so the steps from one chunk to the next are long.
// An odd step meets each number below a power of two.
static void try_every_part(Tile *tile, Span low, uint64_t limit) {
  const Context *context = tile->context;
  _Alignas(64) uint16_t reversed[CHUNK];
  Range remainders = remainders_of(tile);
  uint64_t chunks = 1;
  while (chunks * CHUNK < limit) chunks *= 2;
  for (uint64_t i = 0, step = (chunks * 633 / 1024) | 1; i < chunks && is_seeking(tile); i++) {
    uint64_t from = 1 + i * step % chunks * CHUNK, to = MIN(limit + 1, from + CHUNK);
    if (from >= to) continue;
    context->vectors->reverse(at(low, from), to - from, reversed);
    for (uint64_t remainder = remainders.from; remainder < remainders.to; remainder++) {
      uint64_t end = MIN(to, parts_end(context->game, remainder));
      if (end > from && !tile->done[remainder - remainders.from])
        seek_in_remainder(tile, remainder, ALL_VALUES, reversed + (to - end),
                          at(tile->span, remainder + 1 - end), end - from);
    }
  }
}

static void check_tile(Tile *tile, Block *block, Span low, uint64_t limit) {
  const Context *context = block->context;
  Range heaps = tile->heaps;
  Check checks[TILE];
  memset(tile->sought, 0, TILE * check_words(tile->most) * sizeof *tile->sought);
  for (size_t i = 0; i < TILE; i++) {
    uint64_t heap = heaps.from + i;
    checks[i] = begin_check(heap, *at(block->span, heap), sought_by(tile, heap));
    if (!has(&block->rare_valued, heap - block->first)) conclude_absence(&checks[i]);
    see_takes(context, block->span, &checks[i]);
  }

  // In Grundy's game a rare part must not be half of a heap.  Where rare heaps are many, their
  // splits are soon met among all the others.
  uint64_t far =
      context->game->grundy ? first_rare_from(context, heaps.from / 2) : far_rare_parts(block);
  if (far < heaps.to / 8 || limit < heaps.to / 2) {
    seek_common_values(tile, (Range){0, far});
    memset(tile->done, false, sizeof tile->done);
  }
  try_runs(tile, low, limit);
  tile->hasty = false;  // as the last step shows absence too
  try_every_part(tile, low, MIN(limit, heaps.to / 2));

  for (Check *check = checks; check < checks + TILE; check++) {
    if (limit >= check->heap / 2) conclude_absence(check);
    if (is_refuted(check) || in_question(context, check, ALL_VALUES))
      add(&block->open, check->heap - block->first);
  }
}

void check_by_sieve(uint64_t *memory, Block *block, Span low, uint64_t limit) {
  for (uint64_t first = block->first; first < block->first + BLOCK; first += TILE) {
    Tile tile = {
        block->context, block->span, {first, first + TILE}, .sought = memory, .hasty = true};
    for (uint64_t heap = first; heap < first + TILE; heap++)
      tile.most = MAX(tile.most, *at(block->span, heap));
    check_tile(&tile, block, low, limit);
  }
}

#include "kernel/tiled/byte_scan.h"

#include <stdalign.h>

/* So many lanes take a few blocks together, while their bytes are in the cache. */
enum { LANES = 256 };

struct blocks {
  unsigned count;
  uint64_t deepest; /* of their smaller parts */
  struct byte_splits splits[MOST_PIECES];
  alignas(64) uint8_t small[MOST_PIECES][2][SCAN_BLOCK], large[MOST_PIECES][2][SCAN_BLOCK + LANES];
};

/* The heaps that leave this remainder, and are still seeking. */
static unsigned list_seekers(const struct batch *batch, const struct tile *tile,
                             unsigned remainder_lane, struct seeker *seekers) {
  const struct game *game = batch->game;
  unsigned count = 0;
  for (unsigned i = 0; i < game->splits; i++) {
    unsigned lane = heap_lane(game, remainder_lane, i);
    if (lane < tile->heaps && tile->lane[lane].filter.count > batch->plan->most_filtered)
      seekers[count++] = (struct seeker){tile_set(tile, batch->plan, lane, false),
                                         tile->lane[lane].least, tile->lane[lane].next};
  }
  return count;
}

/* Readies the blocks from `place` on for the remainders of `lanes` lanes, a multiple of 64 plus
 * one, that end with `last_lane`.  Nothing later is read, since it may not be finished. */
static void divide(const struct batch *batch, const struct tile *tile, uint64_t place, uint64_t end,
                   uint64_t parts, unsigned last_lane, unsigned lanes, struct blocks *blocks) {
  const struct plan *plan = batch->plan;
  unsigned top = plan->classed ? plan->indices : COMMON;
  blocks->count = (unsigned)least(end - place, MOST_PIECES);
  blocks->deepest = 0;
  for (unsigned i = 0; i < blocks->count; i++) {
    uint64_t first = plan_block(plan, place + i) * SCAN_BLOCK;
    size_t count = least(SCAN_BLOCK, parts - first);
    uint64_t last = plan->cut + first + count;
    struct byte_splits *splits = &blocks->splits[i];
    *splits = (struct byte_splits){
        batch->table->labels + last,
        table_tail(batch->table, tile_remainder(batch, tile) + last_lane - last) - (lanes - 1),
        {blocks->small[i][0], blocks->small[i][1]},
        {blocks->large[i][0], blocks->large[i][1]},
        count};
    plan->bytes->divide(splits->small + 1 - count, count, true, top, splits->small_bytes);
    plan->bytes->divide(splits->large, count + lanes - 1, false, top, splits->large_bytes);
    blocks->deepest = most(blocks->deepest, last);
  }
}

/* Takes up to LANES remainders through the blocks.  Each leaves once its heaps seek nothing more.
 */
static bool scan_remainders(const struct batch *batch, struct tile *tile, uint32_t *remainders,
                            size_t count, uint64_t place, uint64_t end, uint64_t parts,
                            struct search_state *search) {
  const struct plan *plan = batch->plan;
  struct blocks blocks;
  for (; count && place < end; place += blocks.count) {
    unsigned last_lane = remainders[count - 1],
             lanes = (unsigned)round_up(last_lane - *remainders, 64) + 1;
    divide(batch, tile, place, end, parts, last_lane, lanes, &blocks);
    if (search_must_end(search, count * blocks.count * SCAN_BLOCK)) return false;
    size_t still = 0;
    for (size_t i = 0; i < count; i++) {
      /* The sets of a whole tile do not fit the nearest cache. */
      const uint64_t *next = tile_set(tile, plan, remainders[i + 1 < count ? i + 1 : 0], false);
      for (unsigned word = 0; 64 * word < plan->bound; word += 8) __builtin_prefetch(next + word);
      struct seeker seekers[MAX_DIGITS + 1];
      struct byte_search query = {
          blocks.splits, blocks.count, remainders[i] + lanes - 1 - last_lane,
          plan->limit,   seekers,      list_seekers(batch, tile, remainders[i], seekers)};
      enum lookup_result looked_up = plan->bytes->lookup(&query);
      if (looked_up == LOOKUP_FOUND) tile->depth = most(tile->depth, blocks.deepest);
      remainders[still] = remainders[i];
      still += looked_up != LOOKUP_NEEDLESS;
    }
    count = still;
  }
  return true;
}

bool byte_scan(const struct batch *batch, struct tile *tile, unsigned from, unsigned to,
               uint64_t first, uint64_t end, uint64_t parts, struct search_state *search) {
  const struct plan *plan = batch->plan;
  bool done = true;
  for (unsigned lane = from, last = to + plan->lanes - plan->heaps; done && lane < last;) {
    struct seeker seekers[MAX_DIGITS + 1];
    size_t count = 0;
    for (unsigned stop = (unsigned)least(last, lane + LANES); lane < stop; lane++)
      if (list_seekers(batch, tile, lane, seekers)) tile->active[count++] = lane;
    done = scan_remainders(batch, tile, tile->active, count, first, end, parts, search);
  }
  for (unsigned lane = from; lane < to; lane++)
    if (tile->lane[lane].filter.count > plan->most_filtered) tile->lane[lane].filter.count = 0;
  return done;
}

#include "kernel/tiled/scan.h"

#include <string.h>

#include "kernel/tiled/byte_scan.h"
#include "kernel/tiled/learned.h"

/* Each is less than half of every remainder, so none is a part of an equal split. */
static uint64_t scanned_parts(const struct batch *batch, const struct tile *tile) {
  uint64_t remainder = tile_remainder(batch, tile), first = batch->plan->cut + 1;
  if (!batch->plan->hashes.place || !batch->game->splits) return 0;
  return (most(first, least(remainder / 2, table_depth(batch->table, remainder))) - first) / 64 *
         64;
}

uint64_t scan_end(const struct batch *batch, const struct tile *tile) {
  return batch->plan->cut + 1 + scanned_parts(batch, tile);
}

unsigned scan_stages(const struct batch *batch, const struct tile *tile) {
  uint64_t blocks = (scanned_parts(batch, tile) + SCAN_BLOCK - 1) / SCAN_BLOCK;
  return blocks ? 64 - (unsigned)__builtin_clzll(blocks) : 0;
}

_Static_assert(SCAN_BLOCK == 64 * MOST_RUNS, "a block is looked up in one call");

/* Smaller parts, from the largest, `last`, down.  Their hashes and their labels are copied when
 * they are first needed. */
struct block {
  uint64_t last;
  size_t count;
  bool hashed, labelled;
  _Alignas(64) uint8_t hash[SCAN_BLOCK];
  _Alignas(64) uint16_t label[SCAN_BLOCK];
};

/* Puts the lane's missing indices under `next` into its filter.  If they are more than a filter may
 * take, lookup() takes the lane, and only its count is needed. */
static void refill(const struct batch *batch, struct tile *tile, unsigned lane, unsigned next) {
  struct lane *this = &tile->lane[lane];
  unsigned most_filtered = batch->plan->most_filtered;
  const uint64_t *set = tile_set(tile, batch->plan, lane, false);
  if (batch->table->primitives->missing_end(set, this->least, most_filtered, next) < next)
    this->filter.count = most_filtered + 1;
  else
    tile_fill_filter(batch, tile, lane, false, next);
  this->next = next;
  this->found = 0;
  this->stale = false;
}

static void copy_labels(const struct batch *batch, struct block *block) {
  const uint16_t *last = batch->table->labels + block->last;
#pragma omp simd
  for (size_t i = 0; i < block->count; i++) block->label[i] = *(last - i);
  block->labelled = true;
}

/* Looks each option of a remainder up in what all its heaps have, and adds those that one may lack.
 */
static void lookup(const struct batch *batch, struct tile *tile, struct block *block,
                   unsigned remainder_lane) {
  const struct plan *plan = batch->plan;
  const struct game *game = batch->game;
  const struct primitives *primitives = batch->table->primitives;
  unsigned lanes[MAX_DIGITS + 1], heaps = 0, end = 0;
  for (unsigned i = 0; i < game->splits; i++) {
    unsigned lane = remainder_lane + game->split[i] - most_split(game);
    if (lane >= tile->heaps || !tile->lane[lane].filter.count) continue;
    lanes[heaps++] = lane;
    end = (unsigned)most(end, round_up(tile->lane[lane].next, 16));
  }
  _Alignas(64) uint64_t all[VALUE_LIMIT / 64], before[VALUE_LIMIT / 64], lacked[MOST_RUNS];
  _Alignas(64) uint16_t options[SCAN_BLOCK], list[SCAN_BLOCK + LIST_SLACK];
  size_t words = (end + 63) / 64, count = 0;
  if (!words) return;
  memset(all, 0xff, round_up(words, 16) * sizeof *all);
  for (unsigned i = 0; i < heaps; i++) {
    const uint64_t *set = tile_set(tile, plan, lanes[i], false);
    unsigned next = tile->lane[lanes[i]].next;
    for (size_t word = 0; word < next / 64; word++) all[word] &= set[word];
    if (next % 64) all[next / 64] &= set[next / 64] | UINT64_MAX << next % 64;
  }
  memcpy(before, all, words * sizeof *all);
  if (!block->labelled) copy_labels(batch, block);
  const uint16_t *large =
      table_tail(batch->table, tile_remainder(batch, tile) + remainder_lane - block->last);
  struct runs runs;
  /* An option is listed as often as its runs have it, so where the set is empty they start few.  A
   * short set is often full well before the block ends. */
  size_t size = all[0] ? 2 + 3 * words : 1 + words / 2;
  for (size_t first = 0, full = 0; first < block->count / 64; first += runs.count, size *= 3) {
    while (full < words && all[full] == UINT64_MAX) full++;
    if (full == words) break;
    runs = (struct runs){block->label + 64 * first, large + 64 * first,
                         least(size, block->count / 64 - first)};
    primitives->lacking(runs, all, end, options, lacked);
    size_t listed = primitives->list_bits(lacked, runs.count, list);
    primitives->absorb(options, list, listed, all, end);
    count += listed;
  }
  if (count) tile->depth = most(tile->depth, block->last);
  for (unsigned i = 0; count && i < heaps; i++) {
    uint64_t *set = tile_set(tile, plan, lanes[i], false);
    for (size_t word = 0; word < words; word++) set[word] |= all[word] ^ before[word];
    tile->lane[lanes[i]].stale = true;
  }
}

/* Gives the options that pass to the heaps that leave this remainder. */
static void add_passed(const struct batch *batch, struct tile *tile, const struct block *block,
                       unsigned remainder_lane, const uint16_t *list, size_t count) {
  const struct plan *plan = batch->plan;
  const struct game *game = batch->game;
  uint64_t remainder = tile_remainder(batch, tile) + remainder_lane;
  const uint16_t *small = batch->table->labels + block->last,
                 *large = table_tail(batch->table, remainder - block->last);
  for (unsigned i = 0; i < game->splits; i++) {
    unsigned lane = remainder_lane + game->split[i] - most_split(game);
    if (lane >= tile->heaps || !tile->lane[lane].filter.count) continue;
    uint64_t *set = tile_set(tile, plan, lane, false);
    struct lane *this = &tile->lane[lane];
    unsigned next = this->next, found = 0;
    /* Most are not sought, so those that are go to the front first, with no store to the set. */
    uint16_t sought[SCAN_BLOCK + 1];
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
      unsigned label = *(small - list[at]) ^ large[list[at]];
      sought[kept] = list[at];
      kept += (label < next) & !set_has(set, label & (plan->indices - 1));
    }
    if (!kept) continue;
    for (size_t at = 0; at < kept; at++) {
      // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `kept` were stored
      unsigned label = *(small - sought[at]) ^ large[sought[at]];
      found += !set_has(set, label);
      set_add(set, label);
    }
    tile->depth = most(tile->depth, block->last);
    if (this->filter.count <= 2) learned_add(batch, tile, remainder, block->last - sought[0]);
    this->found += found;
    if (4 * this->found >= this->filter.count) refill(batch, tile, lane, next);
  }
}

static size_t list_active(const struct batch *batch, struct tile *tile, unsigned from,
                          unsigned to) {
  size_t count = 0;
  for (unsigned lane = from; lane < to; lane++)
    if (tile_filter(batch, tile, lane).count) tile->active[count++] = lane;
  return count;
}

static bool scan_stage(const struct batch *batch, struct tile *tile, unsigned from, unsigned to,
                       unsigned stage, struct search_state *search) {
  const struct plan *plan = batch->plan;
  const struct primitives *primitives = batch->table->primitives;
  const uint8_t *remainder = hashes_tail(&plan->hashes, batch->table, tile_remainder(batch, tile));
  uint64_t parts = scanned_parts(batch, tile), passed[SCAN_BLOCK / 64];
  uint16_t list[SCAN_BLOCK + LIST_SLACK];
  uint64_t place = (UINT64_C(1) << stage) - 1;
  uint64_t end = least(2 * place + 1, (parts + SCAN_BLOCK - 1) / SCAN_BLOCK);
  if (plan->bytes && !byte_scan(batch, tile, from, to, place, end, parts, search)) return false;
  size_t active = list_active(batch, tile, from, to + plan->lanes - plan->heaps);
  struct block block;
  for (; active && place < end; place++) {
    if (search_must_end(search, active * SCAN_BLOCK)) return false;
    uint64_t first = plan_block(plan, place) * SCAN_BLOCK;
    block.count = least(SCAN_BLOCK, parts - first);
    block.last = plan->cut + first + block.count;
    block.hashed = block.labelled = false;
    size_t still = 0;
    bool looked_up = false;
    for (size_t i = 0; i < active; i++) {
      unsigned lane = tile->active[i];
      struct filter filter =
          batch->game->splits > 1 ? tile_filter(batch, tile, lane) : tile->lane[lane].filter;
      if (!filter.count) continue;
      tile->active[still++] = lane;
      if (filter.count > plan->most_filtered) {
        lookup(batch, tile, &block, lane);
        looked_up = true;
        continue;
      }
      if (!block.hashed)
        primitives->reverse(plan->hashes.place + plan->cut + 1 + first, block.count, block.hash);
      block.hashed = true;
      if (primitives->filter_run(block.hash, remainder + lane - block.last, block.count / 64,
                                 &filter, passed))
        add_passed(batch, tile, &block, lane, list,
                   primitives->list_bits(passed, block.count / 64, list));
    }
    active = still;
    for (unsigned lane = from; looked_up && lane < to; lane++)
      if (tile->lane[lane].stale && tile->lane[lane].filter.count)
        refill(batch, tile, lane, tile->lane[lane].next);
  }
  return true;
}

bool scan_lanes(const struct batch *batch, struct tile *tile, unsigned from, unsigned to,
                unsigned stages, struct search_state *search) {
  const struct plan *plan = batch->plan;
  bool done = true, sought = true;
  for (unsigned group = FIRST_STAGE; done && sought && group < FIRST_STAGE + stages; group++) {
    sought = false;
    for (unsigned lane = from; lane < to; lane++) {
      struct lane *this = &tile->lane[lane];
      unsigned index = set_missing(tile_set(tile, plan, lane, false), plan, this->least);
      this->least = index;
      sought |= index < this->end;
      this->filter.count = 0;
      if (index >= this->end || index < this->cleared[group]) continue;
      /* A second scan of a stage costs what the first did, of which the candidates are a part. */
      tile->too_few[group] += this->cleared[group] ? 4 : 0;
      tile->too_many[group] += !plan->classed;
      refill(batch, tile, lane,
             plan->classed
                 ? this->end
                 : batch->table->primitives->missing_end(tile_set(tile, plan, lane, false), index,
                                                         (unsigned)tile->quota[group], this->end));
      this->staged = true;
    }
    done = scan_stage(batch, tile, from, to, group - FIRST_STAGE, search);
    for (struct lane *this = tile->lane + from; this < tile->lane + to; this ++) {
      if (this->staged && done) this->cleared[group] = this->next;
      this->staged = false;
      this->filter.count = 0;
    }
  }
  return done;
}

#include "kernel/tiled/scan.h"

#include <string.h>

#include "kernel/tiled/learned.h"

/* Each is less than half of every rest, so none is a part of an equal split. */
static uint64_t scanned_parts(const struct batch *batch, const struct tile *tile) {
  uint64_t rest = tile_rest(batch, tile), first = batch->plan->cut + 1;
  if (!batch->plan->hashes.place || !batch->game->splits) return 0;
  return (most(first, least(rest / 2, table_depth(batch->table, rest))) - first) / 64 * 64;
}

uint64_t scan_end(const struct batch *batch, const struct tile *tile) {
  return batch->plan->cut + 1 + scanned_parts(batch, tile);
}

unsigned scan_stages(const struct batch *batch, const struct tile *tile) {
  uint64_t blocks = (scanned_parts(batch, tile) + SCAN_BLOCK - 1) / SCAN_BLOCK;
  return blocks ? 64 - (unsigned)__builtin_clzll(blocks) : 0;
}

static uint64_t block_at(const struct plan *plan, uint64_t place) {
  return place < plan->ordered ? plan->order[place] : place;
}

_Static_assert(SCAN_BLOCK == 64 * MOST_RUNS, "a block is sifted in one call");

/* Runs of smaller parts, each from its largest down; `last` is the largest of all.  Their hashes
 * and their codes are copied when they are first needed. */
struct block {
  uint64_t last;
  size_t count;
  bool hashed, coded;
  uint32_t at[MOST_RUNS]; /* from `last` down to each run's largest */
  _Alignas(64) uint8_t hash[SCAN_BLOCK];
  _Alignas(64) uint16_t code[SCAN_BLOCK];
};

/* Puts the lane's missing indices under `next` into its filter.  If they are more than a filter may
 * take, the lane is sifted, and only its count is needed. */
static void refill(const struct batch *batch, struct tile *tile, unsigned lane, unsigned next) {
  struct lane *this = &tile->lane[lane];
  unsigned most_filtered = batch->plan->most_filtered;
  const uint64_t *set = tile_set(tile, batch->plan, lane, false);
  if (batch->table->primitives->missing_end(set, this->least, most_filtered, next) < next)
    this->filter.count = most_filtered + 1;
  else
    tile_nominate(batch, tile, lane, false, next);
  this->next = next;
  this->found = 0;
  this->stale = false;
}

static void copy_codes(const struct batch *batch, struct block *block) {
  for (size_t run = 0; run < block->count / 64; run++) {
    const uint16_t *small = batch->table->codes + block->last - block->at[run] - 63;
#pragma omp simd
    for (size_t i = 0; i < 64; i++) block->code[64 * run + i] = small[63 - i];
  }
  block->coded = true;
}

/* Looks each option of a rest up in what all its heaps have, and adds those that one may lack. */
static void sift(const struct batch *batch, struct tile *tile, struct block *block,
                 unsigned rest_lane) {
  const struct plan *plan = batch->plan;
  const struct game *game = batch->game;
  const struct primitives *primitives = batch->table->primitives;
  unsigned lanes[MAX_DIGITS + 1], heaps = 0, end = 0;
  for (unsigned i = 0; i < game->splits; i++) {
    unsigned lane = rest_lane + game->split[i] - most_split(game);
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
  if (!block->coded) copy_codes(batch, block);
  struct runs runs = {
      .large = table_tail(batch->table, tile_rest(batch, tile) + rest_lane - block->last)};
  /* An option is listed as often as its runs have it, so where the set is empty they start few.  A
   * short set is often full well before the block ends. */
  size_t size = all[0] ? 2 + 3 * words : 1 + words / 2;
  for (size_t first = 0, full = 0; first < block->count / 64; first += runs.count, size *= 3) {
    while (full < words && all[full] == UINT64_MAX) full++;
    if (full == words) break;
    runs = (struct runs){block->code + 64 * first, runs.large, block->at + first,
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

/* Values drift as heaps grow, so that neighbouring splits give much the same options. */
void scan_runs(const struct batch *batch, struct tile *tile, struct watch *watch) {
  const struct plan *plan = batch->plan;
  struct block block = {plan->cut + plan->run_span, SCAN_BLOCK, false, false, {0}, {0}, {0}};
  for (unsigned number = 0;
       number < plan->witness_blocks && !watch_ends(watch, SCAN_BLOCK * plan->lanes); number++) {
    for (uint64_t run = 0; run < MOST_RUNS; run++)
      block.at[run] = (uint32_t)(((uint32_t)((number * MOST_RUNS + run) * 0x9e3779b9) *
                                  (plan->run_span - 63)) >>
                                 32);
    block.coded = false;
    for (unsigned lane = 0; lane < tile->heaps; lane++) {
      struct lane *this = &tile->lane[lane];
      this->least = set_missing(tile_set(tile, plan, lane, false), plan, this->least);
      this->next = plan->classed ? this->end : (uint32_t)least(plan->bound, plan->indices);
      this->filter.count = this->least < this->next;
    }
    for (unsigned lane = 0; lane < tile->heaps + plan->lanes - plan->heaps; lane++)
      if (tile_filter(batch, tile, lane).count) sift(batch, tile, &block, lane);
  }
  for (unsigned lane = 0; lane < tile->heaps; lane++) tile->lane[lane].filter.count = 0;
}

/* Gives the options that pass to the heaps that leave this rest. */
static void add_passed(const struct batch *batch, struct tile *tile, const struct block *block,
                       unsigned rest_lane, const uint16_t *list, size_t count) {
  const struct plan *plan = batch->plan;
  const struct game *game = batch->game;
  uint64_t rest = tile_rest(batch, tile) + rest_lane;
  const uint16_t *small = batch->table->codes + block->last,
                 *large = table_tail(batch->table, rest - block->last);
  for (unsigned i = 0; i < game->splits; i++) {
    unsigned lane = rest_lane + game->split[i] - most_split(game);
    if (lane >= tile->heaps || !tile->lane[lane].filter.count) continue;
    uint64_t *set = tile_set(tile, plan, lane, false);
    struct lane *this = &tile->lane[lane];
    unsigned next = this->next, found = 0;
    /* Most are not sought, so those that are go to the front first, with no store to the set. */
    uint16_t sought[SCAN_BLOCK + 1];
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
      unsigned code = *(small - list[at]) ^ large[list[at]];
      sought[kept] = list[at];
      kept += (code < next) & !set_has(set, code & (plan->indices - 1));
    }
    if (!kept) continue;
    for (size_t at = 0; at < kept; at++) {
      // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `kept` were stored
      unsigned code = *(small - sought[at]) ^ large[sought[at]];
      found += !set_has(set, code);
      set_add(set, code);
    }
    tile->depth = most(tile->depth, block->last);
    if (this->filter.count <= 2) learned_add(batch, tile, rest, block->last - sought[0]);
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
                       unsigned stage, struct watch *watch) {
  const struct plan *plan = batch->plan;
  const struct primitives *primitives = batch->table->primitives;
  const uint8_t *rest = hashes_tail(&plan->hashes, batch->table, tile_rest(batch, tile));
  uint64_t parts = scanned_parts(batch, tile), passed[SCAN_BLOCK / 64];
  uint16_t list[SCAN_BLOCK + LIST_SLACK];
  size_t active = list_active(batch, tile, from, to + plan->lanes - plan->heaps);
  struct block block;
  for (uint32_t run = 0; run < MOST_RUNS; run++) block.at[run] = 64 * run;
  for (uint64_t place = (UINT64_C(1) << stage) - 1;
       active && place < (UINT64_C(2) << stage) - 1 && place * SCAN_BLOCK < parts; place++) {
    if (watch_ends(watch, active * SCAN_BLOCK)) return false;
    uint64_t first = block_at(plan, place) * SCAN_BLOCK;
    block.count = least(SCAN_BLOCK, parts - first);
    block.last = plan->cut + first + block.count;
    block.hashed = block.coded = false;
    size_t still = 0;
    bool sifted = false;
    for (size_t i = 0; i < active; i++) {
      unsigned lane = tile->active[i];
      struct filter filter =
          batch->game->splits > 1 ? tile_filter(batch, tile, lane) : tile->lane[lane].filter;
      if (!filter.count) continue;
      tile->active[still++] = lane;
      if (filter.count > plan->most_filtered) {
        sift(batch, tile, &block, lane);
        sifted = true;
        continue;
      }
      if (!block.hashed)
        primitives->reverse(plan->hashes.place + plan->cut + 1 + first, block.count, block.hash);
      block.hashed = true;
      if (primitives->filter_run(block.hash, rest + lane - block.last, block.count / 64, &filter,
                                 passed))
        add_passed(batch, tile, &block, lane, list,
                   primitives->list_bits(passed, block.count / 64, list));
    }
    active = still;
    for (unsigned lane = from; sifted && lane < to; lane++)
      if (tile->lane[lane].stale && tile->lane[lane].filter.count)
        refill(batch, tile, lane, tile->lane[lane].next);
  }
  return true;
}

bool scan_lanes(const struct batch *batch, struct tile *tile, unsigned from, unsigned to,
                unsigned stages, struct watch *watch) {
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
      /* A second scan of a stage costs what the first did, of which the nominees are a part. */
      tile->too_few[group] += this->cleared[group] ? 4 : 0;
      tile->too_many[group] += !plan->classed;
      refill(batch, tile, lane,
             plan->classed ? this->end
                           : batch->table->primitives->missing_end(
                                 tile_set(tile, plan, lane, false), index,
                                 (unsigned)tile->nominees[group], this->end));
      this->staged = true;
    }
    done = scan_stage(batch, tile, from, to, group - FIRST_STAGE, watch);
    for (struct lane *this = tile->lane + from; this < tile->lane + to; this ++) {
      if (this->staged && done) this->cleared[group] = this->next;
      this->staged = false;
      this->filter.count = 0;
    }
  }
  return done;
}

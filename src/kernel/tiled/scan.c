#include "kernel/tiled/scan.h"

#include <string.h>

#include "kernel/tiled/byte_scan.h"
#include "kernel/tiled/learned.h"
#include "kernel/wavefront.h"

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

static inline void set_block(const struct plan *plan, uint64_t parts, uint64_t place,
                             struct block *block) {
  uint64_t first = plan_block(plan, place) * SCAN_BLOCK;
  block->count = least(SCAN_BLOCK, parts - first);
  block->last = plan->cut + first + block->count;
  block->hashed = block->labelled = false;
}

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
    unsigned lane = heap_lane(game, remainder_lane, i);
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

/* The splits of one remainder in a block whose hashes pass its filter. */
struct passed {
  unsigned remainder_lane;
  const uint16_t *small, *large; /* split i has the parts small[-i] and large[i] */
  size_t count;
  uint16_t split[SCAN_BLOCK + LIST_SLACK];
};

static inline struct filter filter_of(const struct batch *batch, const struct tile *tile,
                                      unsigned remainder_lane) {
  return batch->game->splits > 1 ? tile_filter(batch, tile, remainder_lane)
                                 : tile->lane[remainder_lane].filter;
}

/* False if none passes. */
static inline bool filter_block(const struct batch *batch, const struct tile *tile,
                                struct block *block, unsigned remainder_lane,
                                const struct filter *filter, struct passed *passed) {
  const struct table *table = batch->table;
  const struct hashes *hashes = &batch->plan->hashes;
  uint64_t large = tile_remainder(batch, tile) + remainder_lane - block->last;
  uint64_t bits[SCAN_BLOCK / 64];
  if (!block->hashed)
    table->primitives->reverse(hashes->place + block->last + 1 - block->count, block->count,
                               block->hash);
  block->hashed = true;
  if (!table->primitives->filter_run(block->hash, hashes_tail(hashes, table, large),
                                     block->count / 64, filter, bits))
    return false;
  passed->remainder_lane = remainder_lane;
  passed->small = table->labels + block->last;
  passed->large = table_tail(table, large);
  passed->count = table->primitives->list_bits(bits, block->count / 64, passed->split);
  return true;
}

static inline unsigned passed_label(const struct passed *passed, uint16_t split) {
  return *(passed->small - split) ^ passed->large[split];
}

/* Lists those of the splits that give the heap an index that it seeks.  Most give none, so this has
 * no branch for each. */
static inline size_t list_sought(const struct plan *plan, const struct tile *tile, unsigned lane,
                                 const struct passed *passed, uint16_t sought[SCAN_BLOCK + 1]) {
  if (lane >= tile->heaps || !tile->lane[lane].filter.count) return 0;
  const uint64_t *set = tile_set(tile, plan, lane, false);
  unsigned next = tile->lane[lane].next;
  size_t kept = 0;
  for (size_t at = 0; at < passed->count; at++) {
    unsigned label = passed_label(passed, passed->split[at]);
    sought[kept] = passed->split[at];
    kept += (label < next) & !set_has(set, label & (plan->indices - 1));
  }
  return kept;
}

/* Gives the options that pass to the heaps that leave this remainder.  False if none was sought. */
static bool add_passed(const struct batch *batch, struct tile *tile, const struct block *block,
                       const struct passed *passed) {
  uint64_t remainder = tile_remainder(batch, tile) + passed->remainder_lane;
  bool any = false;
  for (unsigned i = 0; i < batch->game->splits; i++) {
    unsigned lane = heap_lane(batch->game, passed->remainder_lane, i);
    uint16_t sought[SCAN_BLOCK + 1];
    size_t kept = list_sought(batch->plan, tile, lane, passed, sought);
    if (!kept) continue;
    any = true;
    uint64_t *set = tile_set(tile, batch->plan, lane, false);
    struct lane *this = &tile->lane[lane];
    unsigned found = 0;
    for (size_t at = 0; at < kept; at++) {
      // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): `kept` were stored
      unsigned label = passed_label(passed, sought[at]);
      found += !set_has(set, label);
      set_add(set, label);
    }
    tile->depth = most(tile->depth, block->last);
    if (this->filter.count <= 2) learned_add(batch, tile, remainder, block->last - sought[0]);
    this->found += found;
    if (4 * this->found >= this->filter.count) refill(batch, tile, lane, this->next);
  }
  return any;
}

/* To show that a heap is rare, a scan goes through all its splits and finds nothing, while the
 * later tiles wait.  So idle threads help to seek the next block that has a witness, once a run of
 * at least this many splits and blocks has had none.  Each thread takes a piece as long as that
 * run. */
enum { SHARED_SPLITS = 1 << 19, LEAST_SHARED_BLOCKS = 8 };

struct active_lanes {
  const struct batch *batch;
  const struct tile *tile;
  size_t count;
};

/* The first block that gives an index that one of the lanes seeks, or `to`. */
static uint64_t seek_block(const void *context, uint64_t from, uint64_t to) {
  const struct active_lanes *active = context;
  const struct batch *batch = active->batch;
  const struct tile *tile = active->tile;
  uint64_t parts = scanned_parts(batch, tile);
  struct block block;
  struct passed passed;
  uint16_t sought[SCAN_BLOCK + 1];
  for (uint64_t place = from; place < to; place++) {
    set_block(batch->plan, parts, place, &block);
    for (const uint32_t *lane = tile->active; lane < tile->active + active->count; lane++) {
      struct filter filter = filter_of(batch, tile, *lane);
      if (!filter_block(batch, tile, &block, *lane, &filter, &passed)) continue;
      for (unsigned i = 0; i < batch->game->splits; i++)
        if (list_sought(batch->plan, tile, heap_lane(batch->game, *lane, i), &passed, sought))
          return place;
    }
  }
  return to;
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
  uint64_t parts = scanned_parts(batch, tile), place = (UINT64_C(1) << stage) - 1;
  uint64_t end = least(2 * place + 1, (parts + SCAN_BLOCK - 1) / SCAN_BLOCK);
  if (plan->bytes && !byte_scan(batch, tile, from, to, place, end, parts, search)) return false;
  size_t active = list_active(batch, tile, from, to + plan->lanes - plan->heaps);
  struct block block;
  struct passed passed;
  for (uint64_t in_vain = 0 /* blocks in a row */; active && place < end;) {
    if (search_must_end(search, active * SCAN_BLOCK)) return false;
    set_block(plan, parts, place++, &block);
    size_t still = 0;
    bool looked_up = false, added = false;
    for (size_t i = 0; i < active; i++) {
      unsigned lane = tile->active[i];
      struct filter filter = filter_of(batch, tile, lane);
      if (!filter.count) continue;
      tile->active[still++] = lane;
      if (filter.count > plan->most_filtered) {
        lookup(batch, tile, &block, lane);
        looked_up = true;
      } else if (filter_block(batch, tile, &block, lane, &filter, &passed)) {
        added |= add_passed(batch, tile, &block, &passed);
      }
    }
    active = still;
    for (unsigned lane = from; looked_up && lane < to; lane++)
      if (tile->lane[lane].stale && tile->lane[lane].filter.count)
        refill(batch, tile, lane, tile->lane[lane].next);
    /* A lane that is looked up has no filter to search with. */
    in_vain = looked_up || added ? 0 : in_vain + 1;
    if (!search->step || in_vain < LEAST_SHARED_BLOCKS ||
        in_vain * active * SCAN_BLOCK < SHARED_SPLITS)
      continue;
    uint64_t next = wavefront_seek(
        search->step, (struct range_search){place, end, in_vain, seek_block,
                                            &(struct active_lanes){batch, tile, active}});
    search->splits += (next - place) * active * SCAN_BLOCK;
    place = next;
    in_vain = 0;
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

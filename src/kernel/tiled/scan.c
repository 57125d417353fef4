#include "kernel/tiled/scan.h"

#include "kernel/tiled/learned.h"
#include "kernel/tiled/look.h"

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

/* Multiplying by an odd number permutes the blocks under a power of two. */
static uint64_t block_at(const struct plan *plan, uint64_t place) {
  return place < plan->spread ? place * (plan->spread * 40503 >> 16 | 1) % plan->spread : place;
}

void scan_mark(const struct batch *batch, struct tile *tile, struct watch *watch) {
  const struct plan *plan = batch->plan;
  unsigned stages = (unsigned)least(plan->marked_stages, scan_stages(batch, tile));
  uint64_t parts = scanned_parts(batch, tile), back[SCAN_BLOCK];
  for (uint64_t place = 0; place + 1 < UINT64_C(1) << stages && place * SCAN_BLOCK < parts;
       place++) {
    if (watch_ends(watch, 8 * SCAN_BLOCK * plan->lanes)) stages = 0;
    uint64_t first = block_at(plan, place) * SCAN_BLOCK;
    struct rows rows = {back, batch->table->codes + plan->cut + 1 + first,
                        least(SCAN_BLOCK, parts - first)};
    for (size_t row = 0; row < rows.count; row++) back[row] = plan->cut + 1 + first + row;
    look_at_rests(batch, tile, rows, false, NULL);
    tile->depth = most(tile->depth, back[rows.count - 1]);
  }
  look_share(batch, tile, false);
  for (unsigned lane = 0; lane < tile->heaps; lane++)
    for (unsigned stage = 0; stage < stages; stage++)
      tile->lane[lane].cleared[FIRST_STAGE + stage] = plan->bound;
}

struct block {
  uint64_t last; /* the largest of its smaller parts */
  size_t count;
  _Alignas(64) uint8_t hash[SCAN_BLOCK]; /* from that part down */
};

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
      unsigned code = *(small - sought[at]) ^ large[sought[at]];
      found += !set_has(set, code);
      set_add(set, code);
    }

    tile->depth = most(tile->depth, block->last);
    if (this->filter.count <= 2) learned_add(batch, tile, rest, block->last - sought[0]);
    this->found += found;
    if (4 * this->found >= this->filter.count)
      tile_nominate(batch, tile, lane, false, UINT32_MAX, next);
  }
}

static size_t list_active(const struct batch *batch, struct tile *tile, unsigned from,
                          unsigned to) {
  size_t count = 0;
  for (unsigned lane = from; lane < to; lane++)
    if (tile_filter(batch, tile, lane).count) tile->active[count++] = lane;
  return count;
}

static bool scan_stage(const struct batch *batch, struct tile *tile, size_t active, unsigned stage,
                       struct watch *watch) {
  const struct plan *plan = batch->plan;
  const struct primitives *primitives = batch->table->primitives;
  const uint8_t *rest = hashes_tail(&plan->hashes, batch->table, tile_rest(batch, tile));
  uint64_t parts = scanned_parts(batch, tile), passed[SCAN_BLOCK / 64];
  uint16_t list[SCAN_BLOCK + LIST_SLACK];
  struct block block;
  for (uint64_t place = (UINT64_C(1) << stage) - 1;
       active && place < (UINT64_C(2) << stage) - 1 && place * SCAN_BLOCK < parts; place++) {
    if (watch_ends(watch, active * SCAN_BLOCK)) return false;
    uint64_t first = block_at(plan, place) * SCAN_BLOCK;
    block.count = least(SCAN_BLOCK, parts - first);
    block.last = plan->cut + first + block.count;
    primitives->reverse(plan->hashes.place + plan->cut + 1 + first, block.count, block.hash);
    size_t still = 0;
    for (size_t i = 0; i < active; i++) {
      unsigned lane = tile->active[i];
      struct filter filter =
          batch->game->splits > 1 ? tile_filter(batch, tile, lane) : tile->lane[lane].filter;
      if (!filter.count) continue;
      tile->active[still++] = lane;

      if (primitives->filter_run(block.hash, rest + lane - block.last, block.count / 64, &filter,
                                 passed))
        add_passed(batch, tile, &block, lane, list,
                   primitives->list_bits(passed, block.count / 64, list));
    }
    active = still;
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
      tile_nominate(batch, tile, lane, false,
                    plan->classed ? UINT32_MAX : (unsigned)tile->nominees[group], this->end);
      this->staged = true;
    }
    done = scan_stage(batch, tile, list_active(batch, tile, from, to + plan->lanes - plan->heaps),
                      group - FIRST_STAGE, watch);
    for (struct lane *this = tile->lane + from; this < tile->lane + to; this ++) {
      if (this->staged && done) this->cleared[group] = this->next;
      this->staged = false;
      this->filter.count = 0;
    }
  }
  return done;
}

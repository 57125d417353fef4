#include "kernel/tiled/look.h"

#include <string.h>

static struct sets tile_sets(const struct tile *tile, const struct plan *plan, bool common,
                             const uint16_t *ends) {
  return (struct sets){
      tile_set(tile, plan, 0, common), sets_stride(plan), plan->lanes, plan->bound, ends, !common};
}

void look_marked(const struct batch *batch, const struct tile *tile, struct rows rows,
                 const uint16_t *remainder, bool common, const uint16_t *ends) {
  for (unsigned i = 0; rows.count && i < batch->game->splits; i++)
    batch->table->primitives->mark(rows, remainder - batch->game->split[i],
                                   tile_sets(tile, batch->plan, common, ends));
}

/* Each lane's set is marked for its remainder, and then takes in the later remainders of its heap.
 */
void look_shared(const struct batch *batch, const struct tile *tile, struct rows rows, bool common,
                 const uint16_t *ends) {
  const struct game *game = batch->game;
  struct sets sets = tile_sets(tile, batch->plan, common, ends);
  batch->table->primitives->mark(rows, table_tail(batch->table, tile_remainder(batch, tile)), sets);
  for (unsigned lane = 0; lane < tile->heaps; lane++)
    for (unsigned i = 0; i + 1 < game->splits; i++) {
      uint64_t *set = sets.bits + lane * sets.stride;
      const uint64_t *later = set + (most_split(game) - game->split[i]) * sets.stride;
      for (unsigned word = 0; word < batch->plan->words; word++) set[word] |= later[word];
    }
}

enum { BLOCK_ROWS = 256 };

/* A block of rows.  The last of a set is copied, and its last row repeated up to a multiple of
 * FILTER_ROWS. */
struct block {
  struct rows rows;
  uint8_t hash[BLOCK_ROWS];
  uint64_t back[BLOCK_ROWS];
  uint16_t label[BLOCK_ROWS];
};

static void fill_block(struct block *block, const struct hashes *hashes, struct rows rows) {
  block->rows = rows;
  if (rows.count % FILTER_ROWS) {
    block->rows = (struct rows){block->back, block->label, round_up(rows.count, FILTER_ROWS)};
    for (size_t row = 0; row < block->rows.count; row++) {
      block->back[row] = rows.back[least(row, rows.count - 1)];
      block->label[row] = rows.label[least(row, rows.count - 1)];
    }
  }
  const uint16_t *label = block->rows.label;
  for (size_t row = 0, count = block->rows.count; row < count; row++)
    block->hash[row] = hash_of(hashes, label[row]);
}

/* Options that have passed.  Their partners' labels are seldom in the cache, so they wait here
 * while those are fetched. */
enum { MOST_WAITING = 512 };
struct waiting {
  size_t count;
  const uint16_t *partner[MOST_WAITING];
  uint32_t tag[MOST_WAITING]; /* the lane, above the row's label */
};

/* Rare options are left out, as those sets must stay empty until they are shared. */
static void add_waiting(const struct batch *batch, const struct tile *tile,
                        struct waiting *waiting) {
  uint64_t *sets = tile_set(tile, batch->plan, 0, true);
  size_t stride = sets_stride(batch->plan), count = waiting->count;
  unsigned indices = batch->plan->indices, heaps = tile->heaps;
  for (unsigned i = 0; i < batch->game->splits; i++) {
    unsigned before = most_split(batch->game) - batch->game->split[i];
    /* Most add nothing, so those that do are listed first, with no store to a set. */
    uint32_t fresh[MOST_WAITING + 1];
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
      uint32_t both = (waiting->tag[at] ^ *waiting->partner[at]) - before * VALUE_LIMIT;
      if (both / VALUE_LIMIT >= heaps) continue;
      fresh[kept] = both;
      kept += !set_has(sets + both / VALUE_LIMIT * stride, both & (indices - 1));
    }
    for (size_t at = 0; at < kept; at++)
      sets[fresh[at] / VALUE_LIMIT * stride + (fresh[at] & (indices - 1)) / 64] |=
          (uint64_t)(fresh[at] % VALUE_LIMIT < indices) << fresh[at] % 64;
  }
  waiting->count = 0;
}

static void fetch_passed(struct rows rows, const uint16_t *remainder, unsigned first_lane,
                         const uint16_t *list, size_t count, struct waiting *waiting) {
  const uint16_t **partners = waiting->partner + waiting->count;
  uint32_t *tags = waiting->tag + waiting->count;
  for (size_t at = 0; at < count; at++) {
    size_t lane = first_lane + passed_lane(list[at]), row = passed_row(list[at]);
    const uint16_t *partner = remainder + lane - rows.back[row];
    __builtin_prefetch(partner, 0, 2);
    tags[at] = (uint32_t)lane * VALUE_LIMIT + rows.label[row];
    partners[at] = partner;
  }
  waiting->count += count;
}

uint64_t look_filtered(const struct batch *batch, struct tile *tile, struct rows rows,
                       struct search_state *search) {
  const struct plan *plan = batch->plan;
  const struct primitives *primitives = batch->table->primitives;
  const uint8_t *remainder = hashes_tail(&plan->hashes, batch->table, tile_remainder(batch, tile));
  unsigned lanes = (unsigned)round_up(tile->heaps + plan->lanes - plan->heaps, FILTER_LANES);
  for (unsigned lane = 0; lane < lanes; lane++) {
    struct filter filter = tile_filter(batch, tile, lane);
    for (unsigned i = 0; i < 2; i++)
      memcpy(tile->filters[lane / FILTER_LANES].bits[lane % 16][i][lane / 16 % 4], &filter.bits[i],
             16);
  }

  const uint16_t *labels = table_tail(batch->table, tile_remainder(batch, tile));
  struct block block;
  struct waiting waiting;
  waiting.count = 0;
  uint64_t passed[BLOCK_ROWS], total = 0;
  uint16_t list[BLOCK_ROWS * FILTER_LANES + LIST_SLACK];
  for (size_t first = 0; first < rows.count; first += BLOCK_ROWS) {
    if (search_must_end(search, BLOCK_ROWS * lanes)) break;
    fill_block(&block, &plan->hashes, rows_part(rows, first, BLOCK_ROWS));
    const uint64_t *next =
        first + 2 * BLOCK_ROWS <= rows.count ? block.rows.back + BLOCK_ROWS : block.rows.back;
    for (unsigned lane = 0, soon = 2 * FILTER_LANES; lane < lanes;
         lane += FILTER_LANES, soon += FILTER_LANES) {
      /* The last lanes fetch the first lines of the next block. */
      primitives->filter_rows(block.rows.back, block.hash, block.rows.count, remainder + lane,
                              tile->filters + lane / FILTER_LANES,
                              soon <= lanes ? block.rows.back : next,
                              remainder + (soon <= lanes ? soon : 0), passed);
      size_t count = primitives->list_bits(passed, block.rows.count, list);
      total += count;
      for (size_t at = 0; at < count; at += MOST_WAITING / 2) {
        if (waiting.count > MOST_WAITING / 2) add_waiting(batch, tile, &waiting);
        fetch_passed(block.rows, labels, lane, list + at, least(MOST_WAITING / 2, count - at),
                     &waiting);
      }
    }
  }
  add_waiting(batch, tile, &waiting);
  return total;
}

void look_alone(const struct batch *batch, struct rows rows, const uint16_t *remainder,
                uint64_t *set) {
  unsigned indices = batch->plan->indices;
  for (unsigned i = 0; i < batch->game->splits; i++) {
    const uint16_t *left = remainder - batch->game->split[i];
#pragma GCC unroll 4
    for (size_t row = 0; row < rows.count; row++) {
      unsigned option = *(left - rows.back[row]) ^ rows.label[row];
      /* One branch, which is seldom taken: where rare partners are many, two would mispredict. */
      uint64_t lacked = (~set[(option & (indices - 1)) / 64] >> option % 64) & (option < indices);
      if (__builtin_expect(lacked != 0, 0)) set_add(set, option);
    }
  }
}

#include "kernel/tiled/look.h"

#include <string.h>

static struct sets tile_sets(const struct tile *tile, const struct plan *plan, bool common,
                             const uint16_t *ends) {
  return (struct sets){tile_set(tile, plan, 0, common), sets_stride(plan), plan->lanes, plan->bound,
                       ends};
}

void look_marked(const struct batch *batch, const struct tile *tile, struct rows rows,
                 const uint16_t *rest, bool common, const uint16_t *ends) {
  for (unsigned i = 0; rows.count && i < batch->game->splits; i++)
    batch->table->primitives->mark(rows, rest - batch->game->split[i],
                                   tile_sets(tile, batch->plan, common, ends));
}

/* Each lane's set is marked for its rest, and then takes in the later rests of its heap. */
void look_shared(const struct batch *batch, const struct tile *tile, struct rows rows, bool common,
                 const uint16_t *ends) {
  const struct game *game = batch->game;
  struct sets sets = tile_sets(tile, batch->plan, common, ends);
  batch->table->primitives->mark(rows, table_tail(batch->table, tile_rest(batch, tile)), sets);
  for (unsigned lane = 0; lane < tile->heaps; lane++)
    for (unsigned i = 0; i + 1 < game->splits; i++) {
      uint64_t *set = sets.bits + lane * sets.stride;
      const uint64_t *later = set + (most_split(game) - game->split[i]) * sets.stride;
      for (unsigned word = 0; word < batch->plan->words; word++) set[word] |= later[word];
    }
}

enum { BLOCK_ROWS = 256 };

/* A block of rows, with the last repeated up to a multiple of FILTER_ROWS. */
struct block {
  size_t count;
  uint64_t back[BLOCK_ROWS], ahead[BLOCK_ROWS];
  uint16_t code[BLOCK_ROWS];
  uint8_t hash[BLOCK_ROWS];
};

static void fill_block(struct block *block, const struct hashes *hashes, struct rows rows,
                       size_t first, unsigned flip) {
  block->count = round_up(least(BLOCK_ROWS, rows.count - first), FILTER_ROWS);
  for (size_t i = 0; i < block->count; i++) {
    size_t row = least(first + i, rows.count - 1);
    block->back[i] = rows.back[row];
    block->code[i] = rows.code[row];
    block->hash[i] = hash_of(hashes, rows.code[row] ^ flip);
    block->ahead[i] = rows.back[row] - 2 * FILTER_LANES;
  }
}

/* Options of the other class are left out, as those sets must stay empty until they are shared. */
static void add_passed(const struct batch *batch, const struct tile *tile, bool common,
                       const struct block *block, unsigned first_lane, const uint16_t *list,
                       size_t count) {
  const uint16_t *rest = table_tail(batch->table, tile_rest(batch, tile)) + first_lane;
  uint64_t *sets = tile_set(tile, batch->plan, 0, common);
  size_t stride = sets_stride(batch->plan);
  unsigned indices = batch->plan->indices, heaps = tile->heaps;
  for (unsigned i = 0; i < batch->game->splits; i++) {
    unsigned first = first_lane + batch->game->split[i] - most_split(batch->game);
    for (size_t at = 0; at < count; at++) {
      unsigned lane = passed_lane(list[at]), row = passed_row(list[at]);
      unsigned option = *(rest + lane - block->back[row]) ^ block->code[row];
      if (first + lane < heaps)
        sets[(first + lane) * stride + (option & (indices - 1)) / 64] |=
            (uint64_t)(option < indices) << option % 64;
    }
  }
}

bool look_filtered(const struct batch *batch, struct tile *tile, struct rows rows, bool common,
                   struct watch *watch) {
  const struct plan *plan = batch->plan;
  const struct primitives *primitives = batch->table->primitives;
  const uint8_t *rest = hashes_tail(&plan->hashes, batch->table, tile_rest(batch, tile));
  unsigned lanes = (unsigned)round_up(tile->heaps + plan->lanes - plan->heaps, FILTER_LANES);
  for (unsigned lane = 0; lane < lanes; lane++) {
    struct filter filter = tile_filter(batch, tile, lane);
    for (unsigned i = 0; i < 2; i++)
      memcpy(tile->filters[lane / FILTER_LANES].bits[lane % 16][i][lane / 16 % 4], filter.bits[i],
             16);
  }
  struct block block;
  uint64_t passed[BLOCK_ROWS];
  uint16_t list[BLOCK_ROWS * FILTER_LANES + 4];
  for (size_t first = 0; first < rows.count; first += BLOCK_ROWS) {
    if (watch_ends(watch, BLOCK_ROWS * lanes)) return false;
    fill_block(&block, &plan->hashes, rows, first, common * COMMON);
    for (unsigned lane = 0; lane < lanes; lane += FILTER_LANES) {
      /* The last lanes fetch the first lines of the next block. */
      if (lane + 2 * FILTER_LANES >= lanes)
        for (size_t i = 0; i < block.count; i++)
          block.ahead[i] =
              rows.back[least(first + BLOCK_ROWS + i, rows.count - 1)] + lanes - 2 * FILTER_LANES;
      primitives->filter_rows(block.back, block.hash, block.count, rest + lane,
                              tile->filters + lane / FILTER_LANES, block.ahead, passed);
      add_passed(batch, tile, common, &block, lane, list,
                 primitives->list_bits(passed, block.count, list));
    }
  }
  return true;
}

void look_alone(const struct batch *batch, struct rows rows, const uint16_t *rest, uint64_t *set) {
  unsigned indices = batch->plan->indices;
  for (unsigned i = 0; i < batch->game->splits; i++) {
    const uint16_t *left = rest - batch->game->split[i];
#pragma GCC unroll 4
    for (size_t row = 0; row < rows.count; row++) {
      unsigned option = *(left - rows.back[row]) ^ rows.code[row];
      if (__builtin_expect(option < indices && !set_has(set, option), 0)) set_add(set, option);
    }
  }
}

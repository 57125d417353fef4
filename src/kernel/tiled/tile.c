#include "kernel/tiled/tile.h"

#include <stdlib.h>
#include <string.h>

static void *lines(size_t bytes) { return aligned_alloc(64, round_up(bytes, 64)); }

size_t tile_lane_size(const struct plan *plan) {
  return sets_stride(plan) * sizeof(uint64_t) + sizeof(struct lane) + sizeof(uint16_t) +
         sizeof(struct filters) / FILTER_LANES + sizeof(uint32_t);
}

bool tile_create(struct tile *tile, const struct plan *plan, const float nominees[GROUPS]) {
  size_t lanes = plan->lanes;
  *tile = (struct tile){.sets = lines(lanes * sets_stride(plan) * sizeof *tile->sets),
                        .lane = lines(lanes * sizeof *tile->lane),
                        .ends = lines(lanes * sizeof *tile->ends),
                        .filters = lines(lanes / FILTER_LANES * sizeof *tile->filters),
                        .active = lines(lanes * sizeof *tile->active),
                        .learned = lines(MAX_LEARNED * sizeof *tile->learned)};
  memcpy(tile->nominees, nominees, sizeof tile->nominees);
  return tile->sets && tile->lane && tile->ends && tile->filters && tile->active && tile->learned;
}

void tile_free(struct tile *tile) {
  free(tile->sets);
  free(tile->lane);
  free(tile->ends);
  free(tile->filters);
  free(tile->active);
  free(tile->learned);
  *tile = (struct tile){0};
}

void tile_begin(const struct batch *batch, struct tile *tile, uint64_t first) {
  const struct plan *plan = batch->plan;
  tile->first = first;
  tile->heaps = (unsigned)least(plan->heaps, batch->to - first);
  tile->depth = 0;
  memset(tile->sets, 0, plan->lanes * sets_stride(plan) * sizeof *tile->sets);
  memset(tile->lane, 0, plan->lanes * sizeof *tile->lane);
}

void tile_nominate(const struct plan *plan, struct tile *tile, unsigned lane, bool common,
                   unsigned count, unsigned end) {
  const uint64_t *set = tile_set(tile, plan, lane, common);
  struct filter filter = {0};
  unsigned next = end;
  for (unsigned word = 0; 64 * word < next; word++)
    for (uint64_t missing = ~set[word]; missing; missing &= missing - 1) {
      unsigned index = 64 * word + (unsigned)__builtin_ctzll(missing);
      if (index >= next || filter.count == count) {
        next = (unsigned)least(next, index);
        break;
      }
      filter_add(&filter, hash_of(&plan->hashes, index | common * COMMON));
    }
  tile->lane[lane].filter = filter;
  tile->lane[lane].next = next;
}

struct filter tile_filter(const struct batch *batch, const struct tile *tile, unsigned lane) {
  const struct game *game = batch->game;
  struct filter all = {0};
  for (unsigned i = 0; i < game->splits; i++) {
    unsigned heap = lane + game->split[i] - most_split(game);
    if (heap >= tile->heaps) continue;
    const struct filter *filter = &tile->lane[heap].filter;
    if (!all.count) {
      all = *filter;
    } else if (filter->count) {
      for (unsigned at = 0; at < 32; at++)
        all.bits[at / 16][at % 16] |= filter->bits[at / 16][at % 16];
      all.first[1] = filter->first[0];
      all.count += filter->count;
    }
  }
  return all;
}

void tile_adapt(struct tile *tile, unsigned group, bool missed, float odds) {
  float *nominees = &tile->nominees[group];
  *nominees *= missed ? 1.05F : 1 - 0.05F / odds;
  *nominees = *nominees < 1 ? 1 : *nominees > 1024 ? 1024 : *nominees;
}

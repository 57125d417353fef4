#include "kernel/tiled/tile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *lines(size_t bytes) { return aligned_alloc(64, round_up(bytes, 64)); }

size_t tile_lane_size(const struct plan *plan) {
  return sets_stride(plan) * sizeof(uint64_t) + sizeof(struct lane) + sizeof(struct candidate) +
         sizeof(uint16_t) + sizeof(struct filters) / FILTER_LANES + sizeof(uint32_t);
}

bool tile_create(struct tile *tile, const struct plan *plan, const float quota[GROUPS]) {
  size_t lanes = plan->lanes;
  *tile = (struct tile){.sets = lines(lanes * sets_stride(plan) * sizeof *tile->sets),
                        .lane = lines(lanes * sizeof *tile->lane),
                        .candidate = lines(lanes * sizeof *tile->candidate),
                        .ends = lines(lanes * sizeof *tile->ends),
                        .filters = lines(lanes / FILTER_LANES * sizeof *tile->filters),
                        .active = lines(lanes * sizeof *tile->active),
                        .learned = lines(MAX_LEARNED * sizeof *tile->learned)};
  memcpy(tile->quota, quota, sizeof tile->quota);
  return tile->sets && tile->lane && tile->candidate && tile->ends && tile->filters &&
         tile->active && tile->learned;
}

void tile_free(struct tile *tile) {
  free(tile->sets);
  free(tile->lane);
  free(tile->candidate);
  free(tile->ends);
  free(tile->filters);
  free(tile->active);
  free(tile->learned);
  *tile = (struct tile){0};
}

/* Moves the quota towards its best.  As it grows, `too_few` falls some three times as steeply as
 * `too_many` rises, so their sum is least where the second is three times the first. */
static void adapt(struct tile *tile, unsigned group) {
  float few = (float)tile->too_few[group], many = (float)tile->too_many[group];
  if (many == 0) return;
  float quota = tile->quota[group] * (1 + fminf(3 * few / many - 1, 10) / 10);
  tile->quota[group] = fmaxf(2, fminf(quota, 1024));
  tile->too_few[group] = tile->too_many[group] = 0;
}

void tile_begin(const struct batch *batch, struct tile *tile, uint64_t first) {
  const struct plan *plan = batch->plan;
  tile->first = first;
  tile->heaps = (unsigned)least(plan->heaps, batch->to - first);
  tile->depth = tile->wasted = 0;
  for (unsigned group = 0; group < GROUPS; group++) adapt(tile, group);
  memset(tile->sets, 0, plan->lanes * sets_stride(plan) * sizeof *tile->sets);
  memset(tile->lane, 0, plan->lanes * sizeof *tile->lane);
  memset(tile->candidate, 0, plan->lanes * sizeof *tile->candidate);
}

void tile_fill_filter(const struct batch *batch, struct tile *tile, unsigned lane, bool common,
                      unsigned end) {
  enum { RUN = 64 /* words */ };
  const uint64_t *set = tile_set(tile, batch->plan, lane, common);
  struct filter filter = {0};
  for (unsigned first = common ? 0 : tile->lane[lane].least / 64; 64 * first < end; first += RUN) {
    uint64_t missing[RUN];
    uint16_t list[64 * RUN + LIST_SLACK];
    unsigned words = (unsigned)least(RUN, (end - 64 * first + 63) / 64);
    for (unsigned word = 0; word < words; word++) missing[word] = ~set[first + word];
    if (end < 64 * (first + words)) missing[words - 1] &= ~(UINT64_MAX << end % 64);
    size_t listed = batch->table->primitives->list_bits(missing, words, list);
    for (size_t at = 0; at < listed; at++)
      filter_add(&filter, hash_of(&batch->plan->hashes, 64 * first + list[at]));
  }
  tile->lane[lane].filter = filter;
  tile->lane[lane].next = end;
}

struct filter tile_filter(const struct batch *batch, const struct tile *tile, unsigned lane) {
  const struct game *game = batch->game;
  struct filter all = {0};
  for (unsigned i = 0; i < game->splits; i++) {
    unsigned heap = heap_lane(game, lane, i);
    if (heap >= tile->heaps || !tile->lane[heap].filter.count) continue;
    const struct filter *filter = &tile->lane[heap].filter;
    all.bits[0] |= filter->bits[0];
    all.bits[1] |= filter->bits[1];
    all.last[0] = all.count ? all.last[1] : filter->last[0];
    all.last[1] = filter->last[1];
    all.count += filter->count;
  }
  return all;
}

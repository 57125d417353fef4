#include "core/tile.h"

// The remainder seeks what any of its heaps does.  Those agree on which values are rare.
void seek_in_remainder(Tile *tile, uint64_t remainder, Kind kind, const uint16_t *a,
                       const uint16_t *b, size_t count) {
  const Game *game = tile->context->game;
  size_t words = check_words(tile->most), sharing = 0;
  uint64_t *of_heap[MAX_TAKE + 1], any[(VALUES + WIDEST) / 64];
  for (const unsigned *take = game->split; take < game->split + game->splits; take++)
    if (remainder + *take >= tile->heaps.from && remainder + *take < tile->heaps.to)
      of_heap[sharing++] = sought_by(tile, remainder + *take);
  bool *done = &tile->done[remainder - remainders_of(tile).from];
  if ((*done = sharing == 0)) return;

  Check check = {remainder + game->split[0], of_heap[0], tile->most, .absent = true, tile->hasty};
  for (size_t k = 1; k < sharing; k++, check.sought = any)
    tile->context->vectors->either(check.sought, of_heap[k], any, words);
  *done = !seek(tile->context, &check, kind, a, b, count);
  for (size_t k = 0; k < sharing && sharing > 1; k++)
    tile->context->vectors->both(of_heap[k], any, of_heap[k], words);
}

bool is_seeking(const Tile *tile) {
  Range remainders = remainders_of(tile);
  for (uint64_t i = 0; i < remainders.to - remainders.from; i++)
    if (!tile->done[i]) return !stopped(tile->context);
  return false;
}

// Few enough that the values in question are still much the same at their end.
size_t next_count(const Tile *tile, uint64_t tried, uint64_t all) {
  uint64_t count = (768 + tile->most / 4 + tried / 2) / 64 * 64;
  return MIN(CHUNK, all - tried < count + count / 4 ? all - tried : count);
}

void seek_common_values(Tile *tile, Range places) {
  const Context *context = tile->context;
  _Alignas(64) uint16_t other[GROUP][ROW];
  Range remainders = remainders_of(tile);
  for (uint64_t k = places.from, count; k < places.to && is_seeking(tile); k += count) {
    count = next_count(tile, k, places.to);
    for (uint64_t remainder = remainders.from, group = 0; remainder < remainders.to; remainder++) {
      if (tile->done[remainder - remainders.from]) continue;
      if (remainder >= group + GROUP) {
        group = MIN(remainder, remainders.to - GROUP);
        context->vectors->transpose(at(tile->span, group), context->heap + k, count, other[0], ROW);
      }
      seek_in_remainder(tile, remainder, COMMON_VALUES, other[remainder - group],
                        context->value + k, count);
    }
  }
}

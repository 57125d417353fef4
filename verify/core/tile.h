// The search among the splits of neighbouring heaps.  A remainder is what a take leaves of a heap,
// to be split.  Where several takes may split, one remainder belongs to several heaps, and its
// options are worked out once for all of them.
#ifndef VERIFY_TILE_H
#define VERIFY_TILE_H

#include "core/options.h"

// The length of an array with a chunk for one of GROUP remainders.  The padding makes those arrays
// use every set of the cache.
enum { ROW = CHUNK + 32 };

// GROUP to TILE heaps, none of which seeks a value past `most`.
enum { TILE = 256 };
typedef struct {
  const Context *context;
  Span span;  // of each heap that a split which is tried leaves beside a part
  Range heaps;
  unsigned most;
  uint64_t *sought;  // check_words(most) for each heap: a bit for each value that it seeks
  bool hasty;        // as in a Check
  // By place in remainders_of(): whether its heaps seek nothing more of the kind in hand.
  bool done[TILE + MAX_TAKE];
} Tile;

static inline uint64_t *sought_by(const Tile *tile, uint64_t heap) {
  return tile->sought + (heap - tile->heaps.from) * check_words(tile->most);
}

static inline Range remainders_of(const Tile *tile) {
  const Game *game = tile->context->game;
  if (game->splits == 0) return (Range){0, 0};
  return (Range){tile->heaps.from - game->split[game->splits - 1], tile->heaps.to - game->split[0]};
}

// Has a heap seek one more value, so that none of its remainders is done.
static inline void add_sought(Tile *tile, uint64_t heap, unsigned value) {
  const Game *game = tile->context->game;
  add_bit(sought_by(tile, heap), value);
  for (unsigned s = 0; s < game->splits; s++)
    tile->done[heap - game->split[s] - remainders_of(tile).from] = false;
}

// As seek(), for every heap that has this remainder.
void seek_in_remainder(Tile *tile, uint64_t remainder, Kind kind, const uint16_t *a,
                       const uint16_t *b, size_t count);

// Whether some remainder is not done.
bool is_seeking(const Tile *tile);

// How many of `all` options to try next, up to CHUNK.  But for the last, it is a multiple of 64.
size_t next_count(const Tile *tile, uint64_t tried, uint64_t all);

// Seeks the common values among the splits with the rare parts at some places of their list.  Those
// must be below every remainder.  An equal split of Grundy's game is not left out, so it may give
// 0, which is rare for that heap.
void seek_common_values(Tile *tile, Range places);

#endif

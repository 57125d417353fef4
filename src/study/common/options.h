/* A move in one heap, and the options of a heap in an octal game, one take at a time. */
#ifndef OCTAB_STUDY_OPTIONS_H
#define OCTAB_STUDY_OPTIONS_H

#include "game/game.h"

/* Turns `heap` into two heaps, of which one or both may be 0.  There is no move if `heap` is 0. */
struct heap_move {
  uint64_t heap, smaller, larger;
};

/* A take leaves the heaps a and rest - a, for from <= a < end.  A heap of 0 is no heap. */
struct options {
  uint64_t rest, from, end;
};

/* Takes run from 0 to this.  In a game such as 0.6111..., the last stands for all larger takes,
 * which may remove a whole heap. */
static inline unsigned last_take(const struct game *game) { return game->largest_take + 1; }

static inline struct options options_of(const struct game *game, uint64_t heap, unsigned take) {
  if (take > heap) return (struct options){0};
  if (take == last_take(game)) return (struct options){.end = game->endless_ones};
  uint64_t rest = heap - take;
  bool splits = rest && game->digit[take] & LEAVES_TWO;
  return (struct options){rest, !(game->digit[take] & (rest ? LEAVES_ONE : LEAVES_NONE)),
                          splits ? (rest - game->unequal) / 2 + 1 : 1};
}

#endif

/* Finding the move that gives a heap a wanted value. */
#ifndef OCTAB_MOVE_H
#define OCTAB_MOVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"
#include "game/game.h"
#include "game/period.h"
#include "game/source.h"

/* What is known of a game. */
struct known_values {
  const struct game *game;
  struct source source;
  struct periodicity period; /* serves the heaps that the source lacks; or none */
  struct stop stop;
};

struct move {
  bool found;
  uint64_t take;
  unsigned parts;   /* 0, 1 or 2 heaps are left */
  uint64_t part[2]; /* the smaller first */
};

bool known_value(const struct known_values *known, uint64_t heap, uint16_t *value,
                 struct failure *failure);

/* Seeks an option of `heap` that is worth `value`.  One exists for every value below G(heap). */
bool move_find(const struct known_values *known, uint64_t heap, unsigned value, struct move *move,
               struct failure *failure);

/* The same for all such options, or as many as there is room for, in no order. */
bool move_list(const struct known_values *known, uint64_t heap, unsigned value, struct move *moves,
               size_t room, size_t *count, struct failure *failure);

#endif

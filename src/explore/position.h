/* Finds who wins a position of several heaps, and how.  Nothing here prints unless asked to. */
#ifndef OCTAB_POSITION_H
#define OCTAB_POSITION_H

#include <stdio.h>

#include "base/pool.h"
#include "game/move.h"

#define LARGEST_HEAP (UINT64_C(1) << 63)

enum { MOST_MOVES = 1000000 };

struct position {
  /* The question */
  const uint64_t *heap;
  size_t heaps;
  bool all;           /* list every winning move */
  bool show_progress; /* on stderr */
  struct stop stop;

  /* The answer */
  struct pool pool;
  uint64_t largest; /* heap */
  struct game game;
  uint16_t *values;
  unsigned value;
  struct move move;   /* found unless the position is lost */
  struct move *moves; /* by falling heap, then by take and part */
  size_t move_count;
  bool unverified; /* the values were imported */
};

/* `name` is a table's folder, or a game.  Free the position after a failure too. */
bool position_solve(struct position *position, const char *name, struct failure *failure);
void position_free(struct position *position);

/* The heap that a move is made in. */
static inline uint64_t moved_heap(const struct move *move) {
  return move->take + move->part[0] + move->part[1];
}

/* One line, as docs/commands.md describes it. */
void position_write_json(const struct position *position, FILE *out);

#endif

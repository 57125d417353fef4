#include "game/cousin.h"

#include <string.h>

static struct lineage widen(const struct game *game) {
  struct lineage code = {.unequal = game->unequal};
  memset(code.digit, game->endless_ones, sizeof code.digit);
  memcpy(code.digit, game->digit, game->largest_take + 1);
  return code;
}

/* A move that leaves k heaps leaves k tokens out, where the heap before it had one. */
static bool step(struct lineage *code) {
  static const uint8_t NO_MOVES[LINEAGE_DIGITS];
  const struct lineage old = *code;
  if (old.unequal || old.digit[1] & LEAVES_NONE || !memcmp(old.digit, NO_MOVES, sizeof NO_MOVES))
    return false;
  code->digit[0] = 0;
  for (int take = 1; take < LINEAGE_DIGITS - 1; take++)
    code->digit[take] = (old.digit[take + 1] & LEAVES_NONE ? 1 : 0) |
                        (old.digit[take] & LEAVES_ONE ? 3 : 0) |
                        (old.digit[take - 1] & LEAVES_TWO ? 7 : 0);
  code->steps++;
  return true;
}

struct lineage lineage_of(const struct game *game) {
  struct lineage code = widen(game);
  while (step(&code)) continue;
  return code;
}

int lineage_order(const struct lineage *a, const struct lineage *b) {
  return a->unequal != b->unequal ? a->unequal - b->unequal
                                  : memcmp(a->digit, b->digit, sizeof a->digit);
}

bool cousin_earlier(const struct game *game, struct game *earlier) {
  struct lineage code = widen(game);
  if (!step(&code)) return false;
  for (int take = game->endless_ones ? MAX_DIGITS - 2 : MAX_DIGITS + 1; take < LINEAGE_DIGITS;
       take++)
    if (code.digit[take] != game->endless_ones) return false;
  *earlier = game_of_digits(code.digit, game->endless_ones);
  return true;
}

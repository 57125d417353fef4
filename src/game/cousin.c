#include "game/cousin.h"

#include <string.h>

static struct cousin_key widen(const struct game *game) {
  struct cousin_key code = {.unequal = game->unequal};
  memset(code.digit, game->endless_ones, sizeof code.digit);
  memcpy(code.digit, game->digit, game->largest_take + 1);
  return code;
}

/* A move that leaves k heaps leaves k tokens out, where the heap before it had one. */
static bool step(struct cousin_key *code) {
  static const uint8_t NO_MOVES[COUSIN_KEY_DIGITS];
  const struct cousin_key old = *code;
  if (old.unequal || old.digit[1] & LEAVES_NONE || !memcmp(old.digit, NO_MOVES, sizeof NO_MOVES))
    return false;
  code->digit[0] = 0;
  for (int take = 1; take < COUSIN_KEY_DIGITS - 1; take++)
    code->digit[take] = (old.digit[take + 1] & LEAVES_NONE ? 1 : 0) |
                        (old.digit[take] & LEAVES_ONE ? 3 : 0) |
                        (old.digit[take - 1] & LEAVES_TWO ? 7 : 0);
  code->steps++;
  return true;
}

/* Whether a smaller take can split off a heap of value 0, and so leave what this one would. */
static bool split_leaves_one(const struct cousin_key *code, const uint16_t *values, int take) {
  for (int split = 0; split < take; split++)
    if (code->digit[split] & LEAVES_TWO && !values[take - split]) return true;
  return false;
}

/* Whether the heap has an option of value 0 besides taking it whole. */
static bool reaches_zero(const struct cousin_key *code, const uint16_t *values, int heap) {
  for (int take = 0; take < heap; take++) {
    int remainder = heap - take;
    if (code->digit[take] & LEAVES_ONE && !values[remainder]) return true;
    for (int part = 1; code->digit[take] & LEAVES_TWO && 2 * part <= remainder; part++)
      if (values[part] == values[remainder - part]) return true;
  }
  return false;
}

/* The last digit is left alone, as it stands for an endless tail. */
static void drop_idle_moves(struct cousin_key *code, const struct game *game) {
  int last = COUSIN_KEY_DIGITS - 2;
  while (last && !code->digit[last]) last--;
  uint16_t stored[2 * COUSIN_KEY_DIGITS] = {0};
  for (int heap = 0; heap <= code->steps + last; heap++)
    stored[heap] = (uint16_t)game_value(game, stored, (uint64_t)heap);
  const uint16_t *values = stored + code->steps;
  for (int take = 1; take <= last; take++) {
    if (split_leaves_one(code, values, take)) code->digit[take] &= (uint8_t)~LEAVES_ONE;
    if (reaches_zero(code, values, take)) code->digit[take] &= (uint8_t)~LEAVES_NONE;
  }
}

struct cousin_key cousin_key_of(const struct game *game) {
  struct cousin_key code = widen(game);
  while (step(&code)) continue;
  drop_idle_moves(&code, game);
  return code;
}

int cousin_key_order(const struct cousin_key *a, const struct cousin_key *b) {
  return a->unequal != b->unequal ? a->unequal - b->unequal
                                  : memcmp(a->digit, b->digit, sizeof a->digit);
}

bool cousin_earlier(const struct game *game, struct game *earlier) {
  struct cousin_key code = widen(game);
  if (!step(&code)) return false;
  for (int take = game->endless_ones ? MAX_DIGITS - 2 : MAX_DIGITS + 1; take < COUSIN_KEY_DIGITS;
       take++)
    if (code.digit[take] != game->endless_ones) return false;
  *earlier = game_of_digits(code.digit, game->endless_ones);
  return true;
}

/* Cousins: games whose values are one sequence, begun at different heaps (Winning Ways, chapter 4).
 * If digit 1 of a code is even, a heap of one token has no move, so that token may be left out of
 * every heap.  That gives a code whose values come one heap earlier. */
#ifndef OCTAB_COUSIN_H
#define OCTAB_COUSIN_H

#include "game/game.h"

/* Each step makes a code one digit longer at most, and there are at most MAX_DIGITS + 1 steps. */
enum { COUSIN_KEY_DIGITS = 2 * MAX_DIGITS + 4 };

/* What all cousins have in common: the code that those steps lead to, whose digit 1 is odd.  It
 * leaves out the moves that add no value to any heap's options. */
struct cousin_key {
  uint8_t digit[COUSIN_KEY_DIGITS];
  bool unequal;
  int steps; /* the game's values are that code's, after this many more zeros */
};

struct cousin_key cousin_key_of(const struct game *game);

/* 0 for cousins, and otherwise an order. */
int cousin_key_order(const struct cousin_key *a, const struct cousin_key *b);

/* Takes one step, so that G(n) of *earlier is G(n + 1) of the game.  False if there is none to
 * take, or if the code would be too long. */
bool cousin_earlier(const struct game *game, struct game *earlier);

#endif

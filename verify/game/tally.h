#ifndef VERIFY_TALLY_H
#define VERIFY_TALLY_H

#include "game/game.h"

typedef struct {
  uint64_t count, first, last;
} Cell;
typedef struct {
  unsigned limit;  // above every value counted
  unsigned paid;   // the values whose cells count against --memory
  Cell cell[VALUES][2];
} Tally;
enum { MASK, CLASS, RARE_COUNT, LAST_RARE, MAX_VALUE, MAX_INDEX, ZERO_COUNT, LAST_ZERO, FIGURES };
extern const char *const figure_names[];
// Few games use much of a tally, so it takes memory only for the values below its limit.
Tally *new_tally(void);
void free_tally(Tally *tally);
// Raises the limit.  Call it before any cell past the limit is written.
void tally_reach(Tally *tally, unsigned limit);
void tally_values(Tally *tally, uint64_t first, const uint16_t *values, uint64_t count);
void tally_merge(Tally *into, const Tally *from);
void tally_clear(Tally *tally);
unsigned tally_bits(const Tally *tally);
void tally_figures(const Tally *tally, const Game *game, Class class, uint64_t *figures);
Class best_class(const Tally *tally, const Game *game, const uint64_t *wanted, unsigned bits);

#endif

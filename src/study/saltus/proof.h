/* Decides whether a hit of the window rule holds for every heap. */
#ifndef OCTAB_STUDY_SALTUS_PROOF_H
#define OCTAB_STUDY_SALTUS_PROOF_H

#include "study/common/window.h"
#include "study/saltus/game.h"

enum verdict { UNDECIDED, PROVED, REFUTED, VERDICTS };

struct decision {
  enum verdict verdict;
  uint64_t first_break; /* REFUTED: the least heap that breaks it; 0 if that is past 2^63 */
};

/* A hit without saltus that holds up to this heap holds for ever (Guy and Smith, 1956). */
unsigned hex_guy_smith_heap(const struct hex_game *game, struct hit hit);

/* Tries the cheap ways first: a break in values[0..last], the test of Guy and Smith, and a break in
 * some further heaps.  Then calls hex_decide(). */
struct decision hex_prove(const struct hex_game *game, const unsigned *values, unsigned last,
                          struct hit hit);

/* Decides by a finite automaton.  Reads only the values before start + period. */
struct decision hex_decide(const struct hex_game *game, const unsigned *values, struct hit hit);

#endif

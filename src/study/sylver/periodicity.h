/* Decides whether any of the infinitely many odd moves wins in a position of gcd 2, by the method
 * of the Periodicity Theorem (Winning Ways, chapter 18). */
#ifndef OCTAB_STUDY_SYLVER_PERIODICITY_H
#define OCTAB_STUDY_SYLVER_PERIODICITY_H

#include "study/sylver/tree.h"

/* Searches all the odd moves.  It gives up after work that takes about as long as `budget`
 * positions take tree_search(); the meter counts in that unit.  If it gives up, then the odd moves
 * below *tried_below lose. */
struct move_search periodicity_search(const struct sylver_position *position, uint64_t budget,
                                      uint64_t *tried_below);

#endif

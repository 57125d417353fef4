/* Proves who wins a position of Sylver Coinage of gcd 1 or 2, and finds a winning move. */
#ifndef OCTAB_STUDY_SYLVER_OUTCOME_H
#define OCTAB_STUDY_SYLVER_OUTCOME_H

#include "study/sylver/position.h"

enum outcome { OUTCOME_UNDECIDED, OUTCOME_P, OUTCOME_N };

struct sylver_result {
  enum outcome outcome;
  uint64_t move; /* a winning move, or 0 if none was found */
  uint64_t work; /* in positions searched */
};

/* Whether the position is symmetric or pseudo-symmetric, and not {2, 3}.  Then after any move
 * the largest gap can no longer be named, so the mover wins by strategy stealing (Hutchings). */
bool is_won_by_theorem(const struct sylver_position *position);

/* Gives up after about `limit` positions. */
struct sylver_result sylver_outcome(const struct sylver_position *position, uint64_t limit);

#endif

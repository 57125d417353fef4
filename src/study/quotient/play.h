/* Who wins a sum of heaps in misere play, and how. */
#ifndef OCTAB_STUDY_QUOTIENT_PLAY_H
#define OCTAB_STUDY_QUOTIENT_PLAY_H

#include "study/common/options.h"
#include "study/quotient/solve.h"

/* Returns the class of the sum.  *move leads to a P-position; there is none from a P-position, or
 * if the game is over.  The solution must give the class of every heap. */
unsigned play_sum(const struct game *game, const struct solution *solution, const uint64_t *heaps,
                  size_t count, struct heap_move *move);

#endif

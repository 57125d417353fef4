/* Tests the tame rule, and two rival rules, on all sums of two or three heaps. */
#ifndef OCTAB_STUDY_GENUS_SWEEP_H
#define OCTAB_STUDY_GENUS_SWEEP_H

#include "study/genus/search.h"

/* Prints the scores on all sums of `parts` heaps from 1 to `last`.  Each game must fit. */
void genus_sweep(const struct heap_game *games, size_t count, unsigned parts, unsigned last);

#endif

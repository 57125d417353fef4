// Level `invariants`: one pass that checks every hash and recounts the values.  It pauses at each
// size for which the manifest or a published row gives figures, and compares them.
#ifndef VERIFY_INVARIANTS_H
#define VERIFY_INVARIANTS_H

#include "claims/facts.h"

// A published row that differs adds a problem, and does not end the program.
void check_invariants(Facts *facts);

// Compares the stored tally of `heaps`, which lies within a leg, with a replay of that leg.
void recount_leg(const Table *table, uint64_t heaps);

#endif

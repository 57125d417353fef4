/* The least period and the least preperiod of a game whose rare heaps have ended, from two places
 * at which it is in the same state.  docs/mathematics.md has the argument. */
#ifndef OCTAB_CYCLE_H
#define OCTAB_CYCLE_H

#include "game/period.h"

/* Reads few places, each in rising order, and never past the end of a segment in one call. */
struct cycle {
  struct source values;
  /* From this heap on none is rare, and each follows from so many before it. */
  uint64_t state;
  /* Powers of two: the preperiod is likely to lie within `step` of a match, and reading `grain`
   * heaps in a row costs about as much as going to another place. */
  uint64_t step, grain;
  struct stop stop;
};

/* Sets *same to whether the state before `heap` comes again `shift` heaps later. */
bool cycle_repeats(struct cycle cycle, uint64_t heap, uint64_t shift, bool *same,
                   struct failure *failure);

/* Given that it does, with heap > state. */
bool cycle_least(struct cycle cycle, uint64_t heap, uint64_t shift, struct periodicity *found,
                 struct failure *failure);

#endif

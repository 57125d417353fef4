/* Proof that a table repeats for ever, by the theorem of Guy and Smith (1956). */
#ifndef OCTAB_PERIOD_H
#define OCTAB_PERIOD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"
#include "game/game.h"
#include "game/source.h"

struct periodicity {
  uint64_t period;    /* the least one; 0 if none is proved */
  uint64_t preperiod; /* the least heap from which G(n + period) = G(n) */
};

/* The first size above `heaps` in the fixed series at which a run tries a proof. */
uint64_t period_next_trial(uint64_t heaps);

/* Seeks a period that the first `heaps` values prove, in little memory.  True with
 * found->period == 0 means "not proved yet". */
bool period_prove(const struct game *game, struct source values, uint64_t heaps, struct stop stop,
                  struct periodicity *found, struct failure *failure);

/* The fewest heaps that prove a period in that way; UINT64_MAX for Grundy's game. */
uint64_t period_heaps(const struct game *game, struct periodicity period);

/* Enough to prove it by Flammenkamp's criterion, where `depth` bounds the rare heaps and the depth.
 * Any bound under 2^20 counts as that, so that the size does not depend on how it was found. */
uint64_t period_window_heaps(const struct game *game, struct periodicity period, uint64_t depth);

/* The least heap whose value the proved period makes equal to that of `heap`. */
static inline uint64_t period_reduce(struct periodicity proved, uint64_t heap) {
  if (heap < proved.preperiod) return heap;
  return proved.preperiod + (heap - proved.preperiod) % proved.period;
}

/* Heaps from..to-1, however large, from a source that holds the preperiod and one period.  With no
 * period proved, just reads them. */
bool period_read(struct periodicity proved, struct source source, uint64_t from, uint64_t to,
                 uint16_t *values, struct failure *failure);

#endif

/* Estimates the time, memory and disk that a job needs on this machine, from a trial of a few
 * seconds in a temporary folder. */
#ifndef OCTAB_ESTIMATE_H
#define OCTAB_ESTIMATE_H

#include "catalogue/computed.h"
#include "job/settings.h"

struct estimate {
  uint64_t heaps;       /* where it will end: sooner than asked if a period is known */
  uint64_t trial_heaps; /* how far the trial came */
  double seconds;
  uint64_t memory, disk;
};

/* `own` is octab's result for the game, or NULL.  Call interrupt_catch() before, so that a signal
 * leaves nothing behind. */
bool estimate_job(const struct job *job, const struct computed *own, struct estimate *estimate,
                  struct failure *failure);

#endif

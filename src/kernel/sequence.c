#include "kernel/sequence.h"

#include "base/arithmetic.h"

/* Few games have a period that only a longer table proves, and seeking one would slow the rest. */
enum { LAST_TRIAL = 1 << 25 };

bool sequence_extend(struct sequence *sequence, uint64_t heaps, struct failure *failure) {
  struct kernel_settings settings = {.threads = sequence->threads, .heaps = sequence->most_heaps};
  if (!sequence->kernel)
    sequence->kernel = kernel_create(sequence->game, settings, (struct kernel_past){0}, failure);
  bool done = sequence->kernel;
  while (done && !sequence->period.period && sequence->heaps < heaps) {
    uint64_t trial = period_next_trial(sequence->heaps);
    done = kernel_extend(sequence->kernel, least(trial, heaps), sequence->stop, failure);
    sequence->heaps = kernel_tally(sequence->kernel)->to;
    if (done && sequence->heaps == trial && trial <= LAST_TRIAL)
      done = period_prove(sequence->game, kernel_source(sequence->kernel), trial, sequence->stop,
                          &sequence->period, failure);
  }
  return done;
}

bool sequence_read(const struct sequence *sequence, uint64_t from, uint64_t to, uint16_t *values,
                   struct failure *failure) {
  return period_read(sequence->period, kernel_source(sequence->kernel), from, to, values, failure);
}

bool sequence_compute(struct sequence *sequence, uint16_t *values, struct failure *failure) {
  bool done = sequence_extend(sequence, sequence->most_heaps, failure) &&
              sequence_read(sequence, 0, sequence->most_heaps, values, failure);
  kernel_free(sequence->kernel);
  return done;
}

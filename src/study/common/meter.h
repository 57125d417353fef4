/* Progress of work that many threads share. */
#ifndef OCTAB_STUDY_METER_H
#define OCTAB_STUDY_METER_H

#include <stdint.h>

#include "base/progress.h"

struct meter {
  struct progress progress;
  uint64_t done;
};

struct meter meter_start(const char *label, const char *unit, uint64_t total);

/* Takes a lock, so call it for a tenth of a millisecond of work or more.  NULL counts nothing. */
void meter_add(struct meter *meter, uint64_t done);

#endif

#include "study/common/meter.h"

#include <omp.h>
#include <stddef.h>

#include "base/progress.h"

static struct progress progress;
static uint64_t done;

bool meter_start(const char *label, const char *unit, uint64_t total) {
  if (omp_get_level() > 0) return false;
  done = 0;
  progress = progress_start(label, unit, 0, total);
  return true;
}

void meter_add(uint64_t count) {
#pragma omp critical(meter)
  if (progress.label) progress_show(&progress, done += count, NULL);
}

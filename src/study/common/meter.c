#include "study/common/meter.h"

#include <pthread.h>

struct meter meter_start(const char *label, const char *unit, uint64_t total) {
  return (struct meter){progress_start(label, unit, 0, total), 0};
}

void meter_add(struct meter *meter, uint64_t done) {
  if (!meter) return;
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  progress_show(&meter->progress, meter->done += done, NULL);
  pthread_mutex_unlock(&lock);
}

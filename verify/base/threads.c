// POSIX threads, as an OpenMP runtime ends the program when it cannot start one.
#include "base/threads.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
  Task *task;
  void *context;
  uint64_t items, threads;
  atomic_uint_fast64_t next_item;
  atomic_uint next_thread;
} Crew;

// Each thread starts the next, so none is started once the items are gone.
static void *work(void *argument) {
  Crew *crew = argument;
  unsigned thread = crew->next_thread++;
  uint64_t item = crew->next_item++;
  pthread_t helper;
  pthread_attr_t attributes;
  bool helped = thread + 1 < crew->threads && item + 1 < crew->items;
  if (helped && (helped = pthread_attr_init(&attributes) == 0)) {
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    helped = pthread_create(&helper, &attributes, work, crew) == 0;
    pthread_attr_destroy(&attributes);
  }
  for (; item < crew->items; item = crew->next_item++) crew->task(crew->context, item, thread);
  if (helped) pthread_join(helper, NULL);
  return NULL;
}

void share_out(uint64_t items, uint64_t threads, Task *task, void *context) {
  work(&(Crew){.task = task, .context = context, .items = items, .threads = threads});
}

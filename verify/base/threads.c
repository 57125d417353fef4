#include "base/threads.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/linux.h"
#include "base/memory.h"

enum { STACK = 1 << 19 };

uint64_t default_threads(void) {
  int count = MIN(omp_get_max_threads(), omp_get_thread_limit());  // a huge setting may wrap round
  return (uint64_t)MAX(1, MIN(count, MAX_THREADS));
}

// An OpenMP runtime ends the program if it cannot start a thread, so the system is asked first.
static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;
static void *wait_for_lock(void *unused) {
  pthread_mutex_lock(&start_lock), pthread_mutex_unlock(&start_lock);
  return unused;
}

static uint64_t startable(uint64_t wanted) {
  static pthread_t others[MAX_THREADS];
  uint64_t count = 0;
  pthread_mutex_lock(&start_lock);
  while (count + 1 < wanted && pthread_create(&others[count], NULL, wait_for_lock, NULL) == 0)
    count++;
  pthread_mutex_unlock(&start_lock);
  for (uint64_t i = 0; i < count; i++) pthread_join(others[i], NULL);
  // If any was refused, take half, as threads that have ended may still count against the limit.
  return count + 1 < wanted ? MAX(1, (count + 1) / 2) : wanted;
}

// finish() runs no exit handlers, so this runs only if the OpenMP runtime has called exit().
static void ended_by_runtime(void) {
  finish(ERROR, "A thread could not be started; give fewer --threads.");
}

void run_with_threads(void *(*program)(void *)) {
  uint64_t wanted = settings.threads_asked, affordable = MAX(1, settings.memory / THREAD_MEMORY);
  struct rlimit limit = {0};
  pthread_attr_t attributes;
  pthread_t thread;
  size_t stack = 0;
  set_thread_memory(STACK);
  getrlimit(RLIMIT_STACK, &limit);
  if (atexit(ended_by_runtime) || pthread_attr_init(&attributes)) finish(ERROR, "Out of memory.");
  pthread_attr_getstacksize(&attributes, &stack);
  bool has_stack = limit.rlim_cur >= (rlim_t)2 * STACK;
  settings.threads = has_stack && stack >= STACK ? startable(MIN(wanted, affordable)) : 1;
  if (affordable < wanted)
    note("Memory was short, so fewer threads were used; --memory " U64 "M would do.",
         wanted * THREAD_MEMORY / MIB);
  charge((settings.threads - 1) * STACK);
  if (has_stack) program(NULL);
  if (pthread_attr_setstacksize(&attributes, STACK) == 0 &&
      pthread_create(&thread, &attributes, program, NULL) == 0)
    pthread_join(thread, NULL);
  finish(ERROR, "The check needs a stack of 1 MiB; raise `ulimit -s`.");
}

// Every team has the same size, as a runtime may end the threads that a smaller one leaves out.
void share_out(uint64_t items, Task *task, void *context) {
#pragma omp parallel for schedule(monotonic : dynamic) num_threads(settings.threads) if (items > 1)
  for (uint64_t item = 0; item < items; item++) task(context, item, (unsigned)omp_get_thread_num());
}

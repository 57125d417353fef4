#include "base/team.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/machine.h"

/* The largest team that is known to be possible, and the largest that was asked for.  They are kept
 * for each calling thread, as libgomp gives each its own pool of threads. */
static _Thread_local unsigned granted = 1, asked = 1;

static void *wait_at(void *gate) {
  (void)pthread_mutex_lock(gate);
  (void)pthread_mutex_unlock(gate);
  return NULL;
}

/* No call tells how many more threads the limits on processes allow, so this starts them to see. */
static unsigned try_threads(unsigned count) {
  pthread_t *threads = malloc(count * sizeof *threads);
  pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
  unsigned started = 0;
  (void)pthread_mutex_lock(&gate);
  while (threads && started < count && !pthread_create(&threads[started], NULL, wait_at, &gate))
    started++;
  (void)pthread_mutex_unlock(&gate);
  for (unsigned i = 0; i < started; i++) (void)pthread_join(threads[i], NULL);
  free(threads);
  return started;
}

/* Under `ulimit -v`, the threads' stacks get at most a quarter of the address space. */
static uint64_t stacks_that_fit(void) {
  pthread_attr_t defaults;
  size_t stack = 1;
  if (pthread_attr_init(&defaults) == 0) {
    (void)pthread_attr_getstacksize(&defaults, &stack);
    (void)pthread_attr_destroy(&defaults);
  }
  return machine_address_space() / 4 / stack;
}

unsigned team_size(unsigned wanted) {
  if (wanted > asked) {
    asked = wanted;
    uint64_t others = least(wanted - 1, stacks_that_fit());
    if (others >= granted) granted += try_threads((unsigned)others + 1 - granted);
  }
  return (unsigned)least(most(wanted, 1), granted);
}

void team_dismiss(void) {
  if (granted > 1) (void)omp_pause_resource_all(omp_pause_hard);
  granted = asked = 1;
}

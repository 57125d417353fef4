/* Linked into a copy of octab, which then sends itself SIGTERM the Nth time that any step asks
 * whether to stop.  N comes from $SIGNAL_AT_POLL. */
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/interrupt.h"

struct stop __real_interrupt_stop(double *deadline), __wrap_interrupt_stop(double *deadline);
pid_t __real_waitpid(pid_t child, int *status, int options),
    __wrap_waitpid(pid_t child, int *status, int options);

static struct stop real;
static long polls_left, waits;

/* A whole wait for the verifier counts once, so that N means the same on a busy machine. */
pid_t __wrap_waitpid(pid_t child, int *status, int options) {
  pid_t ended = waits ? __real_waitpid(child, status, options) : 0;
  waits = ended ? 0 : waits + 1;
  return ended;
}

static bool count_poll(void *context) {
  if (waits <= 1 && --polls_left == 0) (void)raise(SIGTERM);
  return real.asked(context);
}

struct stop __wrap_interrupt_stop(double *deadline) {
  const char *number = getenv("SIGNAL_AT_POLL");
  polls_left = number ? strtol(number, NULL, 10) : 0;
  real = __real_interrupt_stop(deadline);
  return (struct stop){count_poll, real.context};
}

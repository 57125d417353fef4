#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "base/quantity.h"

static const struct {
  int number;
  const char *name;
} SIGNALS[] = {{SIGTERM, "SIGTERM"}, {SIGINT, "SIGINT"}, {SIGUSR1, "SIGUSR1"}, {SIGHUP, "SIGHUP"}};

enum { SIGNAL_COUNT = sizeof SIGNALS / sizeof *SIGNALS };

/* Atomic, as any thread may be the one to take the signal. */
static atomic_int caught;

static void note_signal(int number) { caught = number; }

void interrupt_catch(void) {
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  for (int i = 0; i < SIGNAL_COUNT; i++) {
    struct sigaction before = {0};
    (void)sigaction(SIGNALS[i].number, NULL, &before);
    /* Under nohup a run is meant to outlive its terminal. */
    if (SIGNALS[i].number != SIGHUP || before.sa_handler != SIG_IGN)
      (void)sigaction(SIGNALS[i].number, &action, NULL);
  }
}

const char *interrupt_signal(void) {
  for (int i = 0; i < SIGNAL_COUNT; i++)
    if (caught == SIGNALS[i].number) return SIGNALS[i].name;
  return NULL;
}

static bool interrupted(void *deadline) { return caught || clock_seconds() >= *(double *)deadline; }

struct stop interrupt_stop(double *deadline) {
  return (struct stop){interrupted, deadline};
}

/* The signal handlers of interrupt.h.  They have a file of their own, so that liboctab, which must
 * leave signals to its caller, does not link them. */
#include <signal.h>
#include <stdlib.h>

#include "base/failure.h"
#include "base/interrupt.h"
#include "base/linux.h"

/* The signals by which a user, a scheduler or a limit warns a program.  LSF uses SIGURG. */
static const struct {
  int number;
  const char *name;
} SIGNALS[] = {{SIGTERM, "SIGTERM"}, {SIGINT, "SIGINT"},       {SIGHUP, "SIGHUP"},
               {SIGUSR1, "SIGUSR1"}, {SIGUSR2, "SIGUSR2"},     {SIGXCPU, "SIGXCPU"},
               {SIGALRM, "SIGALRM"}, {SIGVTALRM, "SIGVTALRM"}, {SIGURG, "SIGURG"}};

enum { SIGNAL_COUNT = sizeof SIGNALS / sizeof *SIGNALS };

static void note_signal(int number) {
  for (int i = 0; i < SIGNAL_COUNT; i++)
    if (number == SIGNALS[i].number) interrupt_note(SIGNALS[i].name);
  if (number == power_signal()) interrupt_note("SIGPWR");
}

static void quit(int number) {
  (void)number;
  _Exit(STATUS_STOPPED);
}

static void handle_all(void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  for (int i = 0; i < SIGNAL_COUNT; i++) {
    struct sigaction before = {0};
    (void)sigaction(SIGNALS[i].number, NULL, &before);
    /* Under nohup a run is meant to outlive its terminal. */
    if (SIGNALS[i].number != SIGHUP || before.sa_handler != SIG_IGN)
      (void)sigaction(SIGNALS[i].number, &action, NULL);
  }
  if (power_signal()) (void)sigaction(power_signal(), &action, NULL);
}

void interrupt_catch(void) { handle_all(note_signal); }
void interrupt_quit(void) { handle_all(quit); }

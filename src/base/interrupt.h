/* The two reasons to stop early: a signal, and a time limit. */
#ifndef OCTAB_INTERRUPT_H
#define OCTAB_INTERRUPT_H

#include "base/stop.h"

/* From now on the warning signals, such as SIGTERM, SIGUSR2 and SIGXCPU, only ask for a stop. */
void interrupt_catch(void);

/* From now on they end the program at once with STATUS_STOPPED: for work that saves nothing. */
void interrupt_quit(void);

/* Records that a signal has come.  The handlers, in signals.c, call this. */
void interrupt_note(const char *signal);

/* The signal that has come, such as "SIGTERM", or NULL. */
const char *interrupt_signal(void);

/* A stop that is asked for once a signal has come, or once clock_seconds() has reached *deadline.
 * `deadline` may be NULL. */
struct stop interrupt_stop(double *deadline);

#endif

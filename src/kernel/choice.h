/* Which method takes the next turn at the table.  The one that was fastest does, and the others
 * have short trials now and then.  Nothing here can change a value. */
#ifndef OCTAB_CHOICE_H
#define OCTAB_CHOICE_H

#include <stdbool.h>
#include <stdint.h>

/* The stream; tiles with a class; and tiles with none, which look at every split. */
enum way { STREAM, CLASSED, SWEEP, WAYS };

/* Starts as {0}. */
struct choice {
  struct turn {
    uint64_t at, heaps;    /* where it began, and how many it added */
    double began, seconds; /* on the clock of all turns */
  } last[WAYS];
  enum way way; /* of this turn */
  bool trial;
  double seconds; /* of all turns */
  double lasts;   /* this one, at most */
  uint64_t pause, calm_from;
};

/* Begins a turn of one of the ways that are `open`.  Of those that were never timed it starts with
 * `likely`. */
void choice_next(struct choice *choice, const bool open[WAYS], enum way likely, uint64_t heaps);

/* Notes work done in the turn, and gives the seconds that it has left. */
double choice_note(struct choice *choice, uint64_t heaps, double seconds);

/* The stream has refused this heap.  It is then closed until choice->calm_from: rare heaps come in
 * crowds, each of which would start it again. */
void choice_refused(struct choice *choice, uint64_t heap);

#endif

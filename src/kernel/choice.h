/* Which method takes the next turn at the table.  The one that was fastest does, and the others
 * have short trials now and then.  Seconds are those of all the threads together.  Nothing here can
 * change a value. */
#ifndef OCTAB_CHOICE_H
#define OCTAB_CHOICE_H

#include <stdbool.h>
#include <stdint.h>

/* The stream; tiles with a class; and tiles with none, which look at every split. */
enum strategy { STREAM, CLASSED, SWEEP, STRATEGIES };

/* Starts as {0}. */
struct choice {
  struct turn {
    uint64_t at, heaps;    /* where it began, and how many it added */
    double began, seconds; /* on the clock of all turns */
  } last[STRATEGIES];
  enum strategy strategy; /* of this turn */
  bool trial;
  double seconds; /* of all turns */
  double lasts;   /* this one, at most */
  uint64_t pause, reopens_at;
};

/* Begins a turn of one of the strategies that are `open`.  Of those that were never timed it starts
 * with `likely`. */
void choice_next(struct choice *choice, const bool open[STRATEGIES], enum strategy likely,
                 uint64_t heaps);

/* Notes work done in the turn. */
void choice_note(struct choice *choice, uint64_t heaps, double seconds);

/* 0 or less once the turn is over. */
double choice_seconds_left(const struct choice *choice);

/* The stream has refused this heap.  It is then closed until choice->reopens_at: rare heaps come in
 * clusters, each of which would waste a `chunk` of heaps. */
void choice_refused(struct choice *choice, uint64_t heap, uint64_t chunk);

#endif

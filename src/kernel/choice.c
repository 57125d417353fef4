#include "kernel/choice.h"

#include <math.h>

#include "base/arithmetic.h"

enum { LEAST_PAUSE = 128, LEAST_TIMED_STREAM = 1 << 19 };

/* A stream's first heaps wait for several chunks, so a few say nothing of its pace. */
static bool is_timed(const struct choice *choice, enum strategy strategy) {
  struct turn turn = choice->last[strategy];
  return turn.heaps &&
         (strategy != STREAM || turn.heaps >= LEAST_TIMED_STREAM || turn.seconds > 0.5);
}

/* The seconds for a heap that a strategy would take now.  A sweep slows as the table grows.  A
 * stream gains as it learns from more heaps, so it is taken for a fifth faster than it was. */
static double pace(const struct choice *choice, enum strategy strategy, uint64_t heaps) {
  struct turn turn = choice->last[strategy];
  if (!is_timed(choice, strategy)) return INFINITY;
  double growth = sqrt((double)heaps / ((double)turn.at + (double)turn.heaps / 2));
  return turn.seconds / (double)turn.heaps *
         (strategy == SWEEP    ? growth
          : strategy == STREAM ? 0.8
                               : 1);
}

void choice_next(struct choice *choice, const bool open[STRATEGIES], enum strategy likely,
                 uint64_t heaps) {
  enum strategy best = likely, next;
  for (enum strategy strategy = 0; strategy < STRATEGIES && is_timed(choice, likely); strategy++)
    if (open[strategy] && pace(choice, strategy, heaps) < pace(choice, best, heaps))
      best = strategy;
  double next_trial = INFINITY;
  next = best;
  for (enum strategy strategy = 0; strategy < STRATEGIES; strategy++) {
    if (!open[strategy] || strategy == best) continue;
    /* The further behind it was, the longer it waits. */
    double behind = fmin(pace(choice, strategy, heaps) / pace(choice, best, heaps), 6);
    double due = 0.1 + fmax(1.4, behind * behind) * choice->last[strategy].began - choice->seconds;
    if (due < 0) next = strategy;
    next_trial = fmin(next_trial, due);
  }
  if (!is_timed(choice, best) || choice->trial) next = best;
  choice->trial = next != best;
  /* A strategy that was last timed long ago gets a short turn.  Other turns are long while no trial
   * is due, since each has to be planned. */
  struct turn last = choice->last[next];
  bool proven = is_timed(choice, next) && last.began + last.seconds >= 0.7 * choice->seconds - 0.1;
  choice->lasts = isinf(next_trial) ? INFINITY
                  : choice->trial || !proven
                      ? 0.02 + choice->seconds / 64
                      : 0.3 + fmax(fmin(next_trial, choice->seconds), choice->seconds / 2);
  choice->strategy = next;
  choice->last[next] = (struct turn){.at = heaps, .began = choice->seconds};
}

void choice_note(struct choice *choice, uint64_t heaps, double seconds) {
  struct turn *turn = &choice->last[choice->strategy];
  choice->seconds += seconds;
  turn->heaps += heaps;
  turn->seconds += seconds;
}

double choice_seconds_left(const struct choice *choice) {
  bool starting = choice->strategy == STREAM && !is_timed(choice, STREAM);
  return choice->lasts - (starting ? 0 : choice->last[choice->strategy].seconds);
}

void choice_refused(struct choice *choice, uint64_t heap, uint64_t chunk) {
  bool soon = heap < choice->reopens_at + 4 * chunk;
  choice->pause = soon ? most(LEAST_PAUSE, 4 * choice->pause) : LEAST_PAUSE;
  choice->reopens_at = heap + least(choice->pause, heap);
}

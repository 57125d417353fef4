#include "kernel/choice.h"

#include "base/arithmetic.h"

/* The tiled engine takes at least so many heaps after one that the stream refused. */
enum { LEAST_PAUSE = 128, RIVAL_WITHIN = 3 };

static double pace(const struct choice *choice, enum engine engine) {
  return choice->turn[engine].seconds / (double)most(choice->turn[engine].heaps, 1);
}

/* A stream gets faster as it learns from more heaps, so it has the benefit of the doubt.  The other
 * engine has short trials, and has them more often if it is close. */
static enum engine by_pace(struct choice *choice) {
  double stream = pace(choice, ENGINE_STREAM), tiled = pace(choice, ENGINE_TILED);
  bool streams = !choice->turn[ENGINE_TILED].heaps || stream < 1.25 * tiled;
  enum engine other = streams ? ENGINE_TILED : ENGINE_STREAM;
  bool close =
      choice->turn[other].heaps && pace(choice, other) < RIVAL_WITHIN * (streams ? stream : tiled);
  double wait = streams ? close ? 4 : 32 : close ? 1.25 : 2;
  bool trial = choice->seconds > wait * choice->turn[other].began + (streams ? 1 : 0.1);
  if (trial || !choice->turn[ENGINE_STREAM].heaps)
    choice->lasts = 0.05 + choice->seconds / 128;
  else
    choice->lasts = 1 + choice->seconds / 4;
  choice->trial = trial;
  return streams != trial ? ENGINE_STREAM : ENGINE_TILED;
}

enum engine choice_next(struct choice *choice, enum engine wanted, bool may_stream, uint64_t heaps,
                        uint64_t last_rare, uint64_t *end) {
  /* Rare heaps come in crowds, each of which would restart the stream. */
  uint64_t calm = most(choice->calm_from, last_rare + (wanted ? 0 : least(last_rare / 2, 1 << 16)));
  enum engine engine = ENGINE_TILED;
  choice->lasts = 0;
  choice->trial = false;
  *end = 2 * heaps;
  if (may_stream && wanted != ENGINE_TILED && heaps < calm)
    *end = calm;
  else if (may_stream)
    engine = wanted ? wanted : by_pace(choice);
  choice->turn[engine].began = choice->seconds;
  choice->turn[engine].heaps = 0;
  choice->turn[engine].seconds = 0;
  return engine;
}

bool choice_note(struct choice *choice, enum engine engine, uint64_t heaps, double seconds) {
  choice->seconds += seconds;
  choice->turn[engine].heaps += heaps;
  choice->turn[engine].seconds += seconds;
  return !choice->lasts || choice->turn[engine].seconds < choice->lasts;
}

void choice_refused(struct choice *choice, uint64_t heap) {
  bool soon = heap < choice->calm_from + (1 << 18);
  choice->pause = soon ? most(LEAST_PAUSE, 4 * choice->pause) : LEAST_PAUSE;
  choice->calm_from = heap + least(choice->pause, heap);
}

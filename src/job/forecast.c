#include "job/forecast.h"

#include <math.h>
#include <string.h>

/* A heap costs at least LEAST_STEPS.  The work over a range of heaps is summed in PARTS parts. */
enum { LEAST_STEPS = 16, PARTS = 64 };

/* The share of rare heaps is taken to fall as a power of the heap, and no faster than this one. */
static const double FASTEST_THINNING = 3;

void forecast_note(struct forecast *forecast, uint64_t heaps, uint64_t rare) {
  forecast->now = (struct mark){(double)heaps, (double)rare};
  if (forecast->now.heaps <= forecast->mark->heaps * 9 / 8) return;
  memmove(forecast->mark + 1, forecast->mark, sizeof forecast->mark - sizeof *forecast->mark);
  *forecast->mark = forecast->now;
}

/* Interpolates between two marks.  For a heap before the oldest mark, gives that mark. */
static struct mark past(const struct forecast *forecast, double heaps) {
  struct mark later = forecast->now;
  for (const struct mark *mark = forecast->mark;
       mark < forecast->mark + FORECAST_MARKS && mark->heaps > 0; later = *mark++)
    if (mark->heaps < heaps)
      return (struct mark){heaps, mark->rare + (later.rare - mark->rare) * (heaps - mark->heaps) /
                                                   (later.heaps - mark->heaps)};
  return later;
}

static double share(struct mark from, struct mark to) {
  return to.heaps > from.heaps ? fmax(0, to.rare - from.rare) / (to.heaps - from.heaps) : 0;
}

static double rare_to_come(const struct forecast *forecast, double heaps) {
  struct mark now = forecast->now, ahead = forecast->ahead;
  if (forecast->end > 0) heaps = fmax(now.heaps, fmin(heaps, forecast->end));
  if (ahead.heaps > 2 * now.heaps && ahead.rare > now.rare + 1)
    return (now.rare + 1) *
           pow(heaps / now.heaps, log(ahead.rare / (now.rare + 1)) / log(ahead.heaps / now.heaps));
  struct mark half = past(forecast, now.heaps / 2), quarter = past(forecast, now.heaps / 4);
  double lately = share(half, now), before = share(quarter, half), thinning = 0;
  if (before > lately && lately > 0)
    thinning = fmin(FASTEST_THINNING, log(before / lately) / log((now.heaps + half.heaps) /
                                                                 (half.heaps + quarter.heaps)));
  /* The integral of the share, which is `lately` half-way from `half` to now. */
  double middle = (now.heaps + half.heaps) / 2,
         power = fabs(1 - thinning) < 1e-6 ? 1e-6 : 1 - thinning;
  return now.rare +
         lately * middle * (pow(heaps / middle, power) - pow(now.heaps / middle, power)) / power;
}

static struct mark at(const struct forecast *forecast, double heaps) {
  return (struct mark){heaps, heaps > forecast->now.heaps ? rare_to_come(forecast, heaps)
                                                          : past(forecast, heaps).rare};
}

double forecast_rare(const struct forecast *forecast, uint64_t heaps) {
  return at(forecast, (double)heaps).rare;
}

static double work_of(const struct forecast *forecast, uint64_t from, uint64_t to) {
  double work = 0;
  struct mark start = at(forecast, (double)from);
  for (int part = 1; part <= PARTS; part++) {
    struct mark end = at(forecast, (double)from + (double)(to - from) * part / PARTS);
    work += (end.heaps - start.heaps) * (LEAST_STEPS + (start.rare + end.rare) / 2 +
                                         share(start, end) * (start.heaps + end.heaps) / 4);
    start = end;
  }
  return work;
}

double forecast_slowing(const struct forecast *forecast, uint64_t since, uint64_t target) {
  uint64_t now = (uint64_t)forecast->now.heaps;
  if (since >= now || now >= target) return 1;
  return work_of(forecast, now, target) / (double)(target - now) /
         (work_of(forecast, since, now) / (double)(now - since));
}

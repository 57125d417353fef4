#include "job/forecast.h"

#include <math.h>
#include <string.h>

/* Rare heaps come in bursts, so they are counted over the last three quarters of the table, or as
 * much of that as was seen. */
enum { LOOK_BACK = 4 };

double forecast_growth(struct forecast *forecast, uint64_t heaps, uint64_t rare) {
  if (heaps > forecast->mark[0].heaps + forecast->mark[0].heaps / 8) {
    memmove(forecast->mark + 1, forecast->mark, sizeof forecast->mark - sizeof *forecast->mark);
    forecast->mark[0].heaps = heaps;
    forecast->mark[0].rare = rare;
  }
  int old = 0;
  while (old + 1 < FORECAST_MARKS && forecast->mark[old + 1].heaps > heaps / LOOK_BACK) old++;
  if (forecast->mark[old].heaps >= heaps) return 0;
  double power = log((double)(rare + 1) / (double)(forecast->mark[old].rare + 1)) /
                 log((double)heaps / (double)forecast->mark[old].heaps);
  return fmin(1, fmax(0, power));
}

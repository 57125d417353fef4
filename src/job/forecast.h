/* Forecasts how a run will slow down as rare heaps are found.  A heap costs one step for each rare
 * heap below it, and a new rare heap costs one for each of its splits.  The share of rare heaps is
 * assumed to go on falling as it has so far. */
#ifndef OCTAB_FORECAST_H
#define OCTAB_FORECAST_H

#include <stdint.h>

enum { FORECAST_MARKS = 16 };

/* How many of the first `heaps` heaps are rare. */
struct mark {
  double heaps, rare;
};

/* {0} has seen nothing. */
struct forecast {
  struct mark now, mark[FORECAST_MARKS]; /* the newest first */
  struct mark ahead;                     /* a known count, if it lies well past `now` */
  double end;                            /* the heap at which rare heaps end; 0 if unknown */
};

/* Notes that `rare` of the first `heaps` heaps are rare. */
void forecast_note(struct forecast *forecast, uint64_t heaps, uint64_t rare);

/* How many of the first `heaps` heaps will be rare. */
double forecast_rare(const struct forecast *forecast, uint64_t heaps);

/* The mean cost of a heap from now to `target`, over that of one from `since` to now. */
double forecast_slowing(const struct forecast *forecast, uint64_t since, uint64_t target);

#endif

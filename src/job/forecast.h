/* How the cost of a heap grows.  A heap costs in proportion to the rare heaps below it, and a new
 * rare heap in proportion to its size.  So if the count of rare heaps grows as a power of the
 * table's size, the mean cost of a heap grows as that same power. */
#ifndef OCTAB_FORECAST_H
#define OCTAB_FORECAST_H

#include <stdint.h>

enum { FORECAST_MARKS = 16 };

/* {0} has seen nothing. */
struct forecast {
  struct {
    uint64_t heaps, rare;
  } mark[FORECAST_MARKS]; /* the newest first */
};

/* Takes note that so many of the first `heaps` heaps are rare.  Gives the power: 0 for a game whose
 * rare heaps have ended, up to 1 for one with no sparse class. */
double forecast_growth(struct forecast *forecast, uint64_t heaps, uint64_t rare);

#endif

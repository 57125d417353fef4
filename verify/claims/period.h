// The check of a period, as "A claimed period" in docs/format.md sets it out.
#ifndef VERIFY_CLAIMED_PERIOD_H
#define VERIFY_CLAIMED_PERIOD_H

#include "claims/facts.h"
#include "core/depth.h"

// Picks the period to examine, the table's or the summary's, and its criterion.  A table's period
// that was proved past --heaps is taken if those heaps are enough.  For Flammenkamp's criterion
// that depends on the rare heaps, so call the second once facts->tally is of all the heaps.
void choose_period(Facts *facts);
void choose_period_by_window(Facts *facts);

// Checks all that the period rests on, but for the heaps themselves and their depth.
void check_period(const Facts *facts);

// The depths to which the table's legs and its period hold the heaps, with nothing measured yet.
Depth claimed_depths(const Facts *facts);

#endif

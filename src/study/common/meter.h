/* Shows the progress of long work on stderr.  There is one meter, and any thread may add to it. */
#ifndef OCTAB_STUDY_METER_H
#define OCTAB_STUDY_METER_H

#include <stdbool.h>
#include <stdint.h>

/* Starts it from 0.  The label must last as long as the work.  Within a parallel region this does
 * nothing and is false, since the meter then shows the sweep that the work is part of. */
bool meter_start(const char *label, const char *unit, uint64_t total);

/* Counts `count` more units.  It takes a lock and reads the clock, so keep it out of inner loops.
 */
void meter_add(uint64_t count);

#endif

/* Drives the kernel a segment at a time, and hands what it finishes to the store. */
#ifndef OCTAB_EXTEND_H
#define OCTAB_EXTEND_H

#include "job/run.h"

/* Extends the table to `heaps`, saving on the timer.  The store gets every finished heap, also when
 * the run is stopped. */
bool run_extend(struct run *run, uint64_t heaps);

/* Sets *found if the first `heaps` heaps prove a period. */
bool run_seek_period(struct run *run, uint64_t heaps, struct periodicity *found);

#endif

/* The engine's check on itself when it resumes: it recomputes the last few heaps. */
#ifndef OCTAB_RECHECK_H
#define OCTAB_RECHECK_H

#include "job/run.h"

/* Fills *tally, which the caller frees, with that of all but the table's last few heaps. */
bool tally_before_last(struct run *run, struct tally *tally);

/* Compares the kernel's heaps from `from` on, which it has just recomputed, with those stored. */
bool recheck_last(struct run *run, uint64_t from);

#endif

/* The lines with which a run says what it has found. */
#ifndef OCTAB_CLOSING_H
#define OCTAB_CLOSING_H

#include "job/run.h"
#include "job/summary.h"

void closing_tell(const struct run *run, const struct summary *summary);

#endif

/* The primitive `mark`, for sets of any bound. */
#ifndef OCTAB_PORTABLE_MARK_H
#define OCTAB_PORTABLE_MARK_H

#include "kernel/isa/rows.h"

void portable_mark(struct rows rows, const uint16_t *rest, struct sets sets);

#endif

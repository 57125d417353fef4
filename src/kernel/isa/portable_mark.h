/* The primitive `mark`, for sets of any bound. */
#ifndef OCTAB_PORTABLE_MARK_H
#define OCTAB_PORTABLE_MARK_H

#include "kernel/isa/rows.h"

void portable_mark(struct rows rows, const uint16_t *remainder, struct sets sets);

/* The primitive `lacking`. */
void portable_lacking(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                      uint64_t *lacked);

#endif

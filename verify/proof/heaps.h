#ifndef VERIFY_HEAPS_H
#define VERIFY_HEAPS_H

#include "proof/fault.h"
#include "read/resident.h"
#include "search/seek.h"

// Sees the options that leave one heap or none, which `high` holds.
void see_takes(const RareList *rare, Span high, Check *check);

// Tries the splits whose smaller part is one of `parts`, which `low` holds; `high` holds the larger
// ones.  It ends early once no check is open, or on a signal.
enum { MOST_CHECKS = 256 };
void try_splits(const RareList *rare, Span low, Span high, Range parts, Check *checks,
                size_t count);

// Checks up to BATCH rising heaps of one segment.  Returns the first that is not shown to be right,
// or NONE; the answer means nothing once stopping() is true.  Adds to `work` a measure of the
// effort that depends on the heaps alone.
enum { BATCH = 1024 };
uint64_t check_heaps(const RareList *rare, const uint64_t *heaps, size_t count, uint64_t *work);

// Says what is wrong with a heap that was not shown to be right.
Fault wrong_heap(const RareList *rare, uint64_t heap);

#endif

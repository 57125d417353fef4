// The values in bounded memory: the first segments stay, and two buffers slide over the others.
#ifndef VERIFY_RESIDENT_H
#define VERIFY_RESIDENT_H

#include "core/context.h"
#include "read/table.h"

// Lets the table's first heaps stay in memory once they are read, up to `bytes` of them.  Returns
// how many heaps that is.  Earlier spans are invalid after it.
uint64_t allow_resident(const Table *table, uint64_t bytes);

// Gives heaps from..to-1, until the next call for the same side.  Dropped heaps among them must not
// be read.  Past the resident heaps, a side takes the memory of the segments that it meets.
Span hold(Side side, uint64_t from, uint64_t to);

// What the two sides take for checks of single heaps: one segment, and three.
#define WINDOWS (8 * MIB)

#endif

// Witnesses for a block whose heaps take many values.  Each heap seeks its own, but neighbours go
// through the same parts together, and so share what is read from memory.
#ifndef VERIFY_SIEVE_H
#define VERIFY_SIEVE_H

#include "core/block.h"
#include "core/tile.h"

// A thread's memory.
enum { SIEVE_MEMORY = TILE * (VALUES + WIDEST) / 8 };

// Opens each heap that has a smaller value with no witness, or a rare value that is not shown to be
// absent.  It tries the rare parts, and the splits with a part up to `limit`, which `low` holds.
void check_by_sieve(uint64_t *memory, Block *block, Span low, uint64_t limit);

#endif

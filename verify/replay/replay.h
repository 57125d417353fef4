#ifndef VERIFY_REPLAY_H
#define VERIFY_REPLAY_H

#include "read/table.h"

// Replays the leg that holds range.from, and gives in order each whole segment of it that meets
// `range`.  It seeks no witnesses.  A wrong hash ends the program.
void replay(const Table *table, Range range,
            void (*visit)(void *context, uint64_t segment, const uint16_t *values), void *context);

#endif

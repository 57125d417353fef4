#ifndef VERIFY_RECALL_H
#define VERIFY_RECALL_H

#include "proof/block.h"

// A thread's memory of the moves that were witnesses in its last blocks.  It takes less room than
// planes do.  The largest value, `most`, bears only on speed.
typedef struct Recall Recall;
Recall *new_recall(unsigned most);

// Opens each heap that is rare, or has a smaller value with no witness.  It tries the rare parts,
// and the parts up to `limit`, which `low` holds.  Those must be under half of each heap.  Once
// seconds() is past `deadline`, it opens every heap that it has not finished.
void check_by_recall(Recall *recall, Block *block, Span low, uint64_t limit, double deadline);

#endif

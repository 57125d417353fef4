#ifndef VERIFY_RARE_H
#define VERIFY_RARE_H

#include "read/table.h"

// The rare heaps of a class, from heap 1 on.  Mask 0 makes every heap rare, and then there is no
// list.
typedef struct {
  const Table *table;
  const Game *game;
  Class class;

  uint64_t count;
  uint64_t *entry;                       // heap << 16 | value, rising
  uint64_t odd_values[2 * VALUES / 64];  // a bit for each that has an odd number of the mask's bits
} RareList;

// Lists those below `to` that are kept, of which there must be at most `most`.
RareList list_rare_heaps(const Table *table, Class class, uint64_t to, uint64_t most);

// The index in the list of the first rare heap from `heap` on.
uint64_t first_rare_from(const RareList *rare, uint64_t heap);

// The last rare heap below `heap`, or 0.
uint64_t last_rare_below(const RareList *rare, uint64_t heap);

#endif

#ifndef VERIFY_WITNESS_H
#define VERIFY_WITNESS_H

#include "read/resident.h"

// The values of the heaps from `parts` down to 1.
typedef struct {
  const Game *game;
  uint64_t parts;
  uint16_t *reversed;
} Head;

// `low` holds the parts.  The caller frees `reversed`.
Head new_head(const Game *game, Span low, uint64_t parts);

// The least part of a split of `heap` that gives `value`; 0 if a move that does not split gives it;
// or NONE.  Any part up to `enough` may stand for the least.  It tries the parts of the head,
// beside the heaps from `lowest` on, which `high` holds.
uint64_t least_part(const Head *head, Span high, uint64_t lowest, uint64_t heap, unsigned value,
                    uint64_t enough);

#endif

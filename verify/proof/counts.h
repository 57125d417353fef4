#ifndef VERIFY_COUNTS_H
#define VERIFY_COUNTS_H

#include "game/tally.h"
#include "proof/planes.h"

// A tally that takes only the room that its values need.
typedef struct {
  Cell (*cell)[2];
  size_t limit;  // above every value counted
} Counts;

void load_counts(Counts *counts, const Tally *tally);
// The heaps must come in rising order.
void count_values(Counts *counts, Span span, Range range);
// The same for a piece of common heaps that starts at an even one, given its planes.
void count_planes(Counts *counts, const RareList *rare, const Plan *plan, const Set *planes,
                  Span span, Range piece);
// NULL, or how a stored tally of `heaps` differs.  The caller frees it.
char *miscount(const Counts *counts, const Tally *stored, uint64_t heaps);

#endif

/* Shares the kernel's memory between the table and everything else. */
#ifndef OCTAB_BUDGET_H
#define OCTAB_BUDGET_H

#include <stdint.h>

#include "base/failure.h"

/* The least `memory` that a kernel accepts. */
#define KERNEL_LEAST_MEMORY (UINT64_C(24) << 20)

struct memory_budget {
  uint64_t capacity; /* places in the table, each of 2 bytes and one more for an engine */
  uint64_t spare;    /* bytes */
};

/* For a table that will reach `heaps` at most, and has so many rare heaps to list.  `memory` is 0
 * for no bound.  Fails, and says how much more it needs, if they leave the table too little. */
bool budget_share(uint64_t memory, uint64_t heaps, uint64_t rares, struct memory_budget *budget,
                  struct failure *failure);

#endif

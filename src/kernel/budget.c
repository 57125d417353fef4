#include "kernel/budget.h"

#include "base/quantity.h"
#include "kernel/tiled/tiled.h"

/* The tail, a half of this, must hold the segment that is not stored yet, and the one before. */
#define LEAST_CAPACITY (4 * SEGMENT_HEAPS)
enum { PLACE_BYTES = 3 };

bool budget_share(uint64_t memory, uint64_t heaps, uint64_t rares, struct memory_budget *budget,
                  struct failure *failure) {
  *budget = (struct memory_budget){most(heaps, LEAST_TILED) + 1, UINT64_C(1) << 40};
  if (!memory) return true;
  memory = most(memory, KERNEL_LEAST_MEMORY);
  /* In steps, and with room for the list to grow until the next plan. */
  uint64_t listed = round_up(rares * 3 / 2 * BYTES_FOR_RARE_HEAP, KERNEL_LEAST_MEMORY / 12);
  uint64_t spare =
      most(KERNEL_LEAST_MEMORY / 4 + most(listed, KERNEL_LEAST_MEMORY / 12), memory / 16);
  uint64_t needed = spare + least(budget->capacity, LEAST_CAPACITY) * PLACE_BYTES;
  if (needed > memory)
    return fail(failure, STATUS_RESOURCES, "%s rare heaps do not fit; raise memory by %s or more",
                count_text(rares).text, size_text(round_up(needed - memory, 1 << 20)).text);
  budget->capacity = least(budget->capacity, (memory - spare) / PLACE_BYTES);
  budget->spare = memory - budget->capacity * PLACE_BYTES - SEGMENT_HEAPS * sizeof(uint16_t);
  return true;
}

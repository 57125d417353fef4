#include "kernel/tiled/distant.h"

#include <stdlib.h>

uint64_t distant_memory(size_t rows, unsigned lanes) {
  return rows * (sizeof(uint64_t) + (MAX_DIGITS + 2 * lanes) * sizeof(uint16_t));
}

/* Where a row has no partner yet the copy has label 0, which is rare, and gives no common option.
 */
bool distant_copy(struct batch *batch, struct table *table, uint64_t memory, void **copies,
                  struct stop stop, struct failure *failure) {
  const struct rare_heaps *rare = batch->rare;
  size_t first = batch->plan->recent, count = rare->count - first, lanes = batch->plan->lanes;
  if (!table->tail_from || !count) return true;
  uint64_t needed = distant_memory(count, (unsigned)lanes);
  uint64_t heaps = lanes + (most(memory, needed) - needed) / count / sizeof(uint16_t);
  /* Every partner must be finished.  A new rare heap ends the batch, and the longer there has been
   * none the less likely one is. */
  heaps = least(least(heaps, rare->heap[first]), lanes + batch->from - rare->heap[rare->count - 1]);
  batch->to = least(batch->to, batch->from + heaps);
  size_t length = MAX_DIGITS + batch->to - batch->from + lanes;
  uint64_t *back = *copies = calloc(count, sizeof *back + length * sizeof(uint16_t));
  if (!back) return fail(failure, STATUS_RESOURCES, "out of memory for distant rare heaps");
  uint16_t *slices = (uint16_t *)(back + count);
  for (size_t row = 0; row < count; row++) {
    /* Place i of the slice is for the remainder `from - MAX_DIGITS + i`. */
    uint64_t heap = rare->heap[first + row], remainder = batch->from - MAX_DIGITS;
    uint64_t skipped = remainder > heap ? 0 : heap + 1 - remainder;
    back[row] = (count - 1 - row) * length;
    if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped");
    if (remainder + skipped < batch->to &&
        !table_labels(table, remainder + skipped - heap, batch->to - heap,
                      slices + row * length + skipped, failure))
      return false;
  }
  batch->distant = (struct rows){back, rare->label + first, count};
  batch->distant_remainder = slices + (count - 1) * length + MAX_DIGITS;
  return true;
}

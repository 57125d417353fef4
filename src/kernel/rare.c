#include "kernel/rare.h"

#include <inttypes.h>
#include <stdlib.h>

bool rare_reserve(struct rare_heaps *rare, size_t more, struct failure *failure) {
  if (rare->count + more <= rare->room) return true;
  size_t room = rare->count + rare->count / 8 + more;
  uint64_t *heap = realloc(rare->heap, room * sizeof *heap);
  if (heap) rare->heap = heap;
  uint16_t *label = realloc(rare->label, room * sizeof *label);
  if (label) rare->label = label;
  if (!heap || !label) return fail(failure, STATUS_RESOURCES, "out of memory for the rare heaps");
  rare->room = room;
  return true;
}

void rare_add(struct rare_heaps *rare, uint64_t heap, uint16_t label) {
  size_t count = rare->count;
  rare->heap[count] = heap;
  rare->label[count] = label ^ COMMON;
  rare->count = count + 1;
}

bool rare_collect(struct rare_heaps *rare, struct table *table, struct invariants known,
                  struct stop stop, struct failure *failure) {
  enum { RUN = 1 << 14 };
  uint16_t labels[RUN];
  uint64_t found = 0, end = known.rare_count ? known.last_rare + 1 : 0;
  rare->count = 0;
  if (!rare_reserve(rare, known.rare_count + 1, failure)) return false;
  for (uint64_t from = 0, to; from < end; from = to) {
    to = least(end, from + RUN);
    if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped while listing rare heaps");
    if (!table_labels(table, from, to, labels, failure)) return false;
    for (uint64_t heap = from; heap < to; heap++)
      if (!(labels[heap - from] & COMMON) && found++ < known.rare_count && heap)
        rare_add(rare, heap, labels[heap - from]);
  }
  return found == known.rare_count || fail(failure, STATUS_CHECK_FAILED,
                                           "the stored counts have %" PRIu64
                                           " rare heaps under mask %#x, and the values %" PRIu64,
                                           known.rare_count, table->coding.mask, found);
}

size_t rare_below(const struct rare_heaps *rare, uint64_t heap) {
  size_t low = 0, count = rare->count;
  if (!count || rare->heap[count - 1] < heap) return count;

  for (; count > 1; count -= count / 2)
    low += rare->heap[low + count / 2 - 1] < heap ? count / 2 : 0;
  return low;
}

void rare_free(struct rare_heaps *rare) {
  free(rare->heap);
  free(rare->label);
  *rare = (struct rare_heaps){0};
}

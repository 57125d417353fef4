// The list of rare heaps, on which every short cut rests.  It is taken from the values themselves.
#include "read/rare.h"

#include <stdlib.h>

#include "base/verdict.h"

RareList list_rare_heaps(const Table *table, Class class, uint64_t to, uint64_t most) {
  RareList rare = {table, &table->manifest.game, class,
                   .entry = allocate(most, sizeof *rare.entry)};
  for (unsigned value = 0; value < VALUES; value++)
    rare.odd_values[value / 64] |= (uint64_t)__builtin_parity(value & class.mask) << value % 64;
  uint16_t *values = allocate(SEGMENT, sizeof *values);
  for (uint64_t from = 1, end; from < to; from = end) {
    end = MIN(to, from - from % SEGMENT + SEGMENT);
    if (is_dropped(table, from, end)) {
      end = table->manifest.dropped_to;
      continue;
    }
    stop_if_asked();
    read_segment(table, from / SEGMENT, values);
    finish_if_unread();
    for (uint64_t n = from; n < end; n++) {
      if (!is_rare(rare.game, class, n, values[n % SEGMENT])) continue;
      if (rare.count == most) finish(FAILED, "The table has more rare heaps than its tallies say.");
      rare.entry[rare.count++] = n << 16 | values[n % SEGMENT];
    }
  }
  release(values);
  return rare;
}

uint64_t first_rare_from(const RareList *rare, uint64_t heap) {
  uint64_t low = 0, high = rare->count;
  while (low < high) {
    uint64_t middle = (low + high) / 2;
    if (rare->entry[middle] >> 16 < heap)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

uint64_t last_rare_below(const RareList *rare, uint64_t heap) {
  uint64_t count = first_rare_from(rare, heap);
  return count ? rare->entry[count - 1] >> 16 : 0;
}

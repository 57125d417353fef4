#include "claims/values.h"

#include <stdlib.h>

#include "base/verdict.h"

void visit_values(const Table *table, Range range, Visitor *visit, void *context) {
  uint16_t *values = allocate(SEGMENT, sizeof *values);
  for (uint64_t from = range.from, to; from < range.to; from = to) {
    stop_if_asked();
    to = MIN(range.to, from - from % SEGMENT + SEGMENT);
    if (is_dropped(table, from, to))
      finish(ERROR, "Heaps from " U64 " on are needed, but were dropped.", from);
    read_segment(table, from / SEGMENT, values);
    finish_if_unread();
    visit(context, (Range){from, to}, values + from % SEGMENT);
  }
  free(values);
}

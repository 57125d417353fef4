// One pass over the kept segments of a table, shared among the threads.
#ifndef VERIFY_PARALLEL_H
#define VERIFY_PARALLEL_H

#include "read/table.h"

// The values of some heaps within one segment, and the thread that has read them.
typedef struct {
  const Table *table;
  Range heaps;
  const uint16_t *values;
  unsigned thread;
} SegmentValues;
typedef void SegmentTask(void *context, const SegmentValues *read);

// Gives the kept ones of `heaps` to `task`.  Unless `step` is NULL, it is the name under which the
// progress through heaps 0..end-1 is shown.
void read_segments(const Table *table, Range heaps, const char *step, uint64_t end,
                   SegmentTask *task, void *context);
// Adds them to a tally instead.
void tally_segments(const Table *table, Range heaps, const char *step, uint64_t end, Tally *tally);

#endif

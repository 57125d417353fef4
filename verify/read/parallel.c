#include "read/parallel.h"

#include "base/threads.h"

typedef struct {
  const Table *table;
  Range heaps;
  const char *step;
  uint64_t end;
  SegmentTask *task;
  void *context;
  uint16_t *values;  // a segment for each thread, as fresh pages take longer to map than to fill
} Pass;

static void read_one(void *context, uint64_t item, unsigned thread) {
  const Pass *pass = context;
  const Table *table = pass->table;
  uint64_t segment = kept_segment(table, kept_heaps(table, 0, pass->heaps.from) / SEGMENT + item);
  Range heaps = overlap(pass->heaps, (Range){segment * SEGMENT, (segment + 1) * SEGMENT});
  stop_if_asked();
  if (pass->step && thread == 0)
    progress(pass->step,
             (double)kept_heaps(table, 0, heaps.from) / (double)kept_heaps(table, 0, pass->end));
  uint16_t *values = pass->values + thread * SEGMENT;
  read_segment(table, segment, values);
  pass->task(pass->context, &(SegmentValues){table, heaps, values + heaps.from % SEGMENT, thread});
}

void read_segments(const Table *table, Range heaps, const char *step, uint64_t end,
                   SegmentTask *task, void *context) {
  if (kept_heaps(table, heaps.from, heaps.to) == 0) return;
  uint16_t *values = allocate(settings.threads * SEGMENT, sizeof *values);
  share_out(
      segments_of(kept_heaps(table, 0, heaps.to)) - kept_heaps(table, 0, heaps.from) / SEGMENT,
      read_one, &(Pass){table, heaps, step, end, task, context, values});
  release(values);
  finish_if_unread();
}

static void tally_one(void *tallies, const SegmentValues *read) {
  tally_values((Tally *)tallies + read->thread, read->heaps.from, read->values,
               read->heaps.to - read->heaps.from);
}

// A thread's segments rise, so with one tally for them all it seeks a value's first heap only once.
void tally_segments(const Table *table, Range heaps, const char *step, uint64_t end, Tally *tally) {
  Tally *tallies = allocate(settings.threads, sizeof *tallies);
  read_segments(table, heaps, step, end, tally_one, tallies);
  for (Tally *own = tallies; own < tallies + settings.threads; own++)
    tally_merge(tally, own), tally_clear(own);
  release(tallies);
}

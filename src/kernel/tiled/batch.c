#include "kernel/tiled/batch.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { NEW_RARE_HEAPS = 4096 };

/* Copies out the partners that each distant row has in the batch, which is shortened to fit.  Where
 * a row has no partner yet the copy has code 0, which is rare, and so gives no common option. */
static bool stage(struct batch *batch, void **staged, struct failure *failure) {
  const struct work *work = batch->work;
  size_t first = batch->plan->distant;
  if (first >= work->rare.count) return true;
  size_t count = work->rare.count - first, margin = MAX_DIGITS + batch->plan->lanes;
  uint64_t affordable = work->spare / 4 / sizeof(uint16_t) / count;
  if (affordable < margin + 4 + GROUP_LANES)
    return fail(failure, STATUS_RESOURCES,
                "%zu rare heaps lie beyond the part of the table that fits; raise memory", count);
  uint64_t heaps = least(affordable - margin - 4, table_tail_kept(&work->table) / 2);
  /* A new rare heap ends the batch, and the longer there has been none the less likely one is. */
  heaps = least(heaps, GROUP_LANES + batch->from - work->rare.heap[work->rare.count - 1]);
  batch->to = least(batch->to, batch->from + heaps);
  size_t length = batch->to - batch->from + margin;
  uint64_t *back = *staged = calloc(count, sizeof *back + length * sizeof(uint16_t));
  if (!back) return fail(failure, STATUS_RESOURCES, "out of memory for distant rare heaps");
  uint16_t *slices = (uint16_t *)(back + count);
  for (size_t row = 0; row < count; row++) {
    /* Place i of the slice is for the rest `from - MAX_DIGITS + i`. */
    uint64_t heap = work->rare.heap[first + row], rest = batch->from - MAX_DIGITS;
    uint64_t skipped = least(length, rest > heap ? 0 : heap + 1 - rest);
    back[row] = (count - 1 - row) * length;
    if (stop_asked(batch->stop)) return fail(failure, STATUS_STOPPED, "stopped");
    if (!table_codes(&work->table, rest + skipped - heap, rest + length - heap,
                     slices + row * length + skipped, failure))
      return false;
  }
  batch->distant = (struct rows){back, work->rare.code + first, count};
  batch->distant_rest = slices + (count - 1) * length + MAX_DIGITS;
  return true;
}

static bool count_heaps(struct work *work, uint64_t heaps, struct failure *failure) {
  enum { RUN = 1 << 13 };
  uint16_t values[RUN];
  work->table.heaps = heaps;
  while (work->tally.to < heaps) {
    uint64_t from = work->tally.to, to = least(heaps, from + RUN);
    if (!table_values(&work->table, from, to, values, failure) ||
        !tally_add(&work->tally, values, to - from, failure))
      return false;
  }
  return true;
}

/* Searching ahead is wasted on a value that a near split then gives.  In a nearly periodic table
 * that can be most of it, and each such search goes through every split. */
static uint64_t next_far_depth(const struct batch *batch, struct outcome outcome) {
  if (3 * outcome.wasted > outcome.searched + 1024 * (outcome.heaps - batch->from))
    return most(batch->far_depth / 4, 1024);
  return least(2 * batch->far_depth, least(outcome.heaps, 1 << 28));
}

static bool run(struct batch batch, struct pipeline *pipeline, struct outcome *outcome,
                struct failure *failure) {
  void *staged = NULL;
  bool done =
      rare_reserve(&batch.work->rare, NEW_RARE_HEAPS, failure) && stage(&batch, &staged, failure);
  if (done) {
    batch.deadline = omp_get_wtime() + 1;
    *outcome = pipeline_run(pipeline, &batch);
    done = count_heaps(batch.work, outcome->heaps, failure);
  }
  free(staged);
  return done;
}

bool batch_run(struct work *work, const struct plan *plan, struct pipeline *pipeline, uint64_t to,
               uint64_t *far_depth, struct stop stop, struct failure *failure) {
  struct batch batch = {.work = work,
                        .plan = plan,
                        .from = work->table.heaps,
                        .to = to,
                        .far_depth = *far_depth,
                        .stop = stop};
  struct outcome outcome;
  if (!run(batch, pipeline, &outcome, failure)) return false;
  *far_depth = next_far_depth(&batch, outcome);
  if (outcome.finish == BLOCKED) {
    batch.from = outcome.heaps;
    batch.to = batch.from + 1;
    batch.failure = failure;
    if (!run(batch, pipeline, &outcome, failure) || outcome.finish == BLOCKED) return false;
  }
  if (outcome.finish != OVERFLOWED) return true;
  return fail(failure, STATUS_RESOURCES,
              "the value of heap %" PRIu64 " passes 65,535, the largest that a table holds",
              outcome.heaps);
}

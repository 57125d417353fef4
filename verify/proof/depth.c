// The depth: the largest part that any witness needs.  Only rare values are sought, as the witness
// of a common one has a rare part.  The planes try no part past the depth so far, and what they
// leave is sought from the least part up, so the result is exact.
#include "proof/depth.h"

#include <stdlib.h>

#include "base/options.h"
#include "base/threads.h"
#include "base/verdict.h"
#include "proof/learn.h"

uint64_t depth_bound(const Bounds *bounds, uint64_t heap) {
  if (heap >= bounds->period.from && heap < bounds->period.to) return bounds->period_depth;
  return heap >= bounds->claimed.from && heap < bounds->claimed.to ? bounds->claimed_depth : NONE;
}

typedef struct {
  const Gauge *gauge;
  uint64_t lowest;
  Range range;
  Reading *reading;
} Search;

static void gauge_value(const Search *search, Span span, uint64_t heap, unsigned value) {
  Reading *reading = search->reading;
  if (heap < search->range.from || heap >= MIN(search->range.to, reading->heap)) return;
  uint64_t bound = MIN(depth_bound(&search->gauge->bounds, heap), NONE - 1);
  uint64_t part = least_part(&search->gauge->head, span, search->lowest, heap, value,
                             MIN(bound, reading->depth));
  if (part > bound)
    reading->heap = heap, reading->value = value;
  else
    reading->depth = MAX(reading->depth, part);
}

static void mend(void *context, Block *block, Lack *lacks, size_t count) {
  for (const Lack *lack = lacks; lack < lacks + count && !stopping(); lack++)
    gauge_value(context, block->span, block->first + lack->lane, lack->value);
}

void gauge_piece(const Gauge *gauge, Set *planes, Span span, uint64_t lowest, Range piece,
                 Range range, Reading *reading) {
  make_planes(gauge->plan, planes, span, piece);
  for (uint64_t first = piece.from; first < piece.to; first += BLOCK, planes++) {
    Block block;
    begin_block(&block, gauge->rare, span, first);
    find_lacks(gauge->plan, planes, &block, true, mend, &(Search){gauge, lowest, range, reading});
  }
}

static void gauge_singly(const Gauge *gauge, Span span, Range range, Reading *reading) {
  const RareList *rare = gauge->rare;
  for (uint64_t heap = range.from; heap < range.to && !stopping(); heap++)
    for (unsigned value = 0; value < *at(span, heap); value++)
      if (is_rare(rare->game, rare->class, heap, value))
        gauge_value(&(Search){gauge, 1, range, reading}, span, heap, value);
}

typedef struct {
  const Gauge *gauge;
  Span span;
  Range range;
  Reading *readings;  // for each piece
  Set **planes;       // for each thread
} Stored;

static void gauge_item(void *context, uint64_t item, unsigned thread) {
  const Stored *job = context;
  const Plan *plan = job->gauge->plan;
  uint64_t from = job->range.from + item * PIECE, to = MIN(job->range.to, from + PIECE);
  uint64_t first = plan ? MIN(to, MAX(from, 2 * plan->back * BLOCK + 1)) : to,
           end = to - (to - first) % BLOCK;
  gauge_singly(job->gauge, job->span, (Range){from, first}, &job->readings[item]);
  gauge_singly(job->gauge, job->span, (Range){end, to}, &job->readings[item]);
  if (first == end) return;
  if (!job->planes[thread]) job->planes[thread] = new_planes(plan);
  gauge_piece(job->gauge, job->planes[thread], job->span, 1, (Range){first, end},
              (Range){first, end}, &job->readings[item]);
}

void gauge_stored(const Gauge *gauge, Range range, uint64_t threads, Reading *reading) {
  // A heap has no smaller part past its half.
  for (uint64_t from = MAX(range.from, 2 * gauge->least), to;
       from < range.to && reading->heap == NONE && !stopping(); from = to) {
    to = MIN(range.to, from - from % SEGMENT + SEGMENT);
    Reading readings[SEGMENT / PIECE];
    size_t count = (to - from + PIECE - 1) / PIECE;
    for (size_t i = 0; i < count; i++) readings[i] = *reading;
    Span span = hold(HIGH, minus(from, gauge->head.parts + MAX_TAKE + BLOCK), to);
    // The planes take the room of the readers' buffers, so must be gone before the next hold().
    Set *planes[SEGMENT / PIECE] = {0};
    share_out(count, MIN(threads, count), gauge_item,
              &(Stored){gauge, span, {from, to}, readings, planes});
    for (size_t i = 0; i < count; i++) release(planes[i]);
    for (const Reading *own = readings; own < readings + count; own++) {
      reading->depth = MAX(reading->depth, own->depth);
      if (own->heap < reading->heap) reading->heap = own->heap, reading->value = own->value;
    }
  }
}

uint64_t gauge_memory(uint64_t parts, uint64_t threads) {
  return 6 * parts + 6 * SEGMENT + threads * PLANE_MEMORY;  // the head twice, and a window
}

Gauge new_gauge(const RareList *rare, Bounds bounds, uint64_t last_rare, uint64_t parts,
                uint64_t end) {
  Span low = hold(LOW, 0, parts + 1);
  Gauge gauge = {rare, bounds, new_head(rare->game, low, parts), NULL, last_rare};
  if (end < 2 * PIECE + BLOCK) return gauge;
  // Some of the heaps show how deep a plan may go without hiding the depth.
  Reading reading = {last_rare, NONE, 0};
  Span high = hold(HIGH, minus(end - PIECE, MAX(parts, MOST_PARTS) + MAX_TAKE), end);
  gauge_singly(&gauge, high, (Range){end - BLOCK, end}, &reading);
  gauge.least = MIN(reading.depth, MIN(bounds.period_depth, bounds.claimed_depth));
  gauge.plan =
      learn(&(Lesson){rare, low, high, {end - PIECE, end}, MIN(MOST_PARTS, gauge.least), true});
  return gauge;
}

void free_gauge(Gauge *gauge) {
  release(gauge->head.reversed);
  free_plan(gauge->plan);
}

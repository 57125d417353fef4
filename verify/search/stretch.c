#include "search/stretch.h"

#include <time.h>

#include "base/threads.h"
#include "core/recall.h"
#include "core/sieve.h"
#include "search/learn.h"
#include "search/pace.h"

enum {
  NEAR = 1 << 18,            // parts that are at hand even if the table does not fit in memory
  FIRST_PLANES = 4 * PIECE,  // the first heap for them, and the fewest that repay a plan
  PLAN_MEMORY = 2 << 20,     // a plan, the parts that are at hand and `open`
};
_Static_assert((size_t)SIEVE_MEMORY <= PLANE_MEMORY && (size_t)RECALL_MEMORY <= PLANE_MEMORY,
               "one room serves each");

static struct Work {
  const Context *context;
  unsigned most;
  uint64_t resident, longest;  // `longest` is the most heaps of a stretch
  uint8_t *scratch;            // PLANE_MEMORY for each thread; NULL if heaps must be checked singly
  Paces paces;
  Plan *plan;
  uint64_t planned;  // the heap at which it was learned
  // The stretch in hand:
  Method method;
  Range heaps;
  uint64_t run;  // the heaps that a thread takes at once
  Parts parts;   // that may be tried beside the rare ones
  double deadline;
  Span low, high;
  Set *open;
} work;

static bool is_late(void) { return seconds() > work.deadline; }

static void check_run(void *unused, uint64_t item, unsigned thread) {
  (void)unused;
  if (stopping) return;
  uint64_t from = work.heaps.from + item * work.run, to = MIN(work.heaps.to, from + work.run);
  void *scratch = work.scratch + thread * (size_t)PLANE_MEMORY;
  if (work.method == PLANES) make_planes(work.plan, scratch, work.high, (Range){from, to});
  uint64_t back = (last_rare_below(work.context, to) + MAX_TAKE + BLOCK - 1) / BLOCK * BLOCK;
  uint8_t bytes[3 * PIECE];
  bool narrow = work.method == PLANES && back <= 2 * PIECE &&
                narrow_values(work.context, work.high, (Range){from - back, to}, bytes);
  for (uint64_t done = 0; from + done < to && !stopping && !is_late(); done += BLOCK) {
    Block block = new_block(work.context, work.high, from + done);
    if (narrow) block.bytes = bytes + back + done;
    check_absence(&block);
    if (work.method == PLANES)
      check_by_planes(work.plan, (Set *)scratch + done / BLOCK,
                      &(PlaneSearch){&block, work.parts, to, NULL});
    else if (work.method == SIEVE)
      check_by_sieve(scratch, &block, work.low, work.parts.to - 1);
    else
      check_by_recall(scratch, &block, work.low, work.parts.to - 1, is_late);
    work.open[(block.first - work.heaps.from) / BLOCK] = block.open;
  }
}

// Planes can pay only where the values are few, and so are the rare heaps.
static bool suits_planes(uint64_t to) {
  return work.context->class.mask && work.most < 1024 &&
         first_rare_from(work.context, to) < 1 << 14;
}

void begin_stretches(const Table *table, const Context *context, uint64_t to, unsigned most) {
  work = (struct Work){context, most, .method = METHODS};
  allow_resident(table, 0);
  uint64_t reserved = PLAN_MEMORY + settings.threads * (PLANE_MEMORY + SEGMENT / 4);
  // Counted in segments.  A window holds a stretch, and the heaps that its rare parts leave.
  uint64_t reach = MAX(NEAR, last_rare_below(context, to)) + MAX_TAKE;
  uint64_t room = minus(room_left(), reserved) / (2 * SEGMENT), windows = reach / SEGMENT + 4;
  uint64_t all = segments_of(to) + 1;  // a receipt may end past `to`, and its hash takes a window
  bool wants_all = !suits_planes(to) || all <= 2 * windows, has_all = wants_all && all <= room;
  uint64_t needed = wants_all ? all : windows, spare = minus(room, windows);
  if (needed > room)
    note("Memory was short, so a slower method was used; --memory " U64 "M would do.",
         memory_for(reserved + 2 * SEGMENT * needed));
  if (!has_all && room < windows) return;
  uint64_t longer = MIN(2 * settings.threads, has_all ? NONE : spare / 2);
  uint64_t resident = has_all ? all : MIN(spare - longer, wants_all ? NONE : reach / SEGMENT + 1);
  work.longest = (1 + longer) * SEGMENT;
  work.resident = allow_resident(table, 2 * SEGMENT * resident);
  work.scratch = allocate(settings.threads, PLANE_MEMORY);
  work.open = allocate(work.longest / BLOCK + 1, sizeof(Set));
  work.parts.reversed = allocate(NEAR, sizeof *work.parts.reversed);
}

void end_stretches(void) {
  free_plan(work.plan);
  release(work.scratch), release(work.open), release(work.parts.reversed);
}

// Checks singly the heaps of a range that are open, or all of them.
static Advance check_open(Range range, bool all, Depth *depth) {
  uint64_t heaps[BATCH];
  Fault fault = {0};
  for (uint64_t n = range.from; n < range.to && !fault.message && !stopping;) {
    size_t count = 0;
    for (uint64_t end = MIN(range.to, segment_end(n)); n < end && count < BATCH; n++) {
      uint64_t i = n - work.heaps.from, word = all ? 1 : work.open[i / BLOCK].word[i % BLOCK / 64];
      if (all || word >> i % 64 & 1) heaps[count++] = n;
      if (word == 0) n = MIN(end - 1, n + 63 - i % 64);
    }
    if (count) fault = check_singly(work.context, heaps, count, depth, NULL);
  }
  uint64_t done = stopping ? range.from : fault.message ? fault.heap : range.to;
  return (Advance){done, done - range.from, fault};
}

// Values drift and the depth grows, so a plan is learned again from time to time.
static void plan_for(uint64_t to, uint64_t limit) {
  uint64_t from = work.heaps.from, last_rare = last_rare_below(work.context, MOST_PARTS);
  uint64_t parts = MIN(MIN(MOST_PARTS, limit), MAX(BLOCK - MAX_TAKE, last_rare));
  if (work.plan && from < 4 * work.planned && work.plan->parts <= limit &&
      parts <= 2 * work.plan->parts)
    return;
  free_plan(work.plan);
  uint64_t size = MIN(PIECE, MAX(1, MIN(to - from, 8 * from) / 64 / BLOCK) * BLOCK);
  Span high = hold(HIGH, from - MOST_PARTS - MAX_TAKE, from + size);
  work.plan = learn(&(Lesson){work.context, work.low, high, {from, from + size}, parts, false},
                    (Set *)work.scratch);
  work.planned = from;
}

// Holds the heaps, and makes the tables, that a method needs for the stretch in hand.
static void prepare(Method method, uint64_t to, uint64_t shallow) {
  uint64_t end = work.heaps.to, last_rare = last_rare_below(work.context, end);
  uint64_t under_half = (work.heaps.from - MAX_TAKE) / 2 - 1, limit = MIN(NEAR, end / 2);
  if (method == SIEVE && end <= work.resident) limit = end / 2;
  // The high window reaches as far back as the last rare heap in any case.
  if (method == RECALL) limit = MIN(MAX(NEAR, MIN(last_rare, minus(work.resident, 1))), under_half);
  limit = MIN(limit, shallow);
  work.low = hold(LOW, 0, limit + 1);
  work.parts.from = 1, work.parts.to = limit + 1;
  if (method == PLANES)
    plan_for(to, limit), settings.vectors->reverse(at(work.low, 1), limit, work.parts.reversed);
  for (size_t i = 0; i < settings.threads && method == RECALL && work.method != RECALL; i++)
    clear_recall((Recall *)(work.scratch + i * PLANE_MEMORY), work.most);
  work.method = method;
  uint64_t reach =
      MAX(MAX(limit, last_rare) + MAX_TAKE, method == PLANES ? work.plan->back * BLOCK : 0);
  work.high = hold(HIGH, minus(work.heaps.from, reach + BLOCK), end);
}

Advance check_stretch(Range heaps, Depth *depth) {
  if (heaps.from < FIRST_BLOCK || heaps.to < FIRST_BLOCK + BLOCK ||
      heaps.to - heaps.from < BLOCK / 16 || !work.scratch)
    return check_open((Range){heaps.from, MIN(heaps.to, heaps.from + BATCH)}, true, depth);
  // The last block may reach back over heaps that are done.
  uint64_t first = MIN(heaps.from, heaps.to - BLOCK);
  bool planes_can = suits_planes(heaps.to) && first >= FIRST_PLANES &&
                    (work.plan || heaps.to - first >= FIRST_PLANES);
  Turn turn = next_turn(&work.paces, planes_can, work.context->class.mask != 0);
  uint64_t size = MIN(turn.heaps * settings.threads, heaps.to - first);
  size = MIN(MIN(size, MAX(BLOCK, first)), MAX(BLOCK, work.longest - first % SEGMENT));
  size -= size % BLOCK;
  work.heaps = (Range){first, first + size};
  work.run = turn.method == SIEVE ? BLOCK : MIN(PIECE, turn.heaps);
  prepare(turn.method, heaps.to, shallow_parts(depth, work.heaps));

  double began = seconds(), ticks = (double)clock();
  work.deadline = began + turn.slowest * (double)size;
  share_out((size + work.run - 1) / work.run, check_run, NULL);
  Advance advance = {.done = heaps.from};
  bool given_up = is_late();
  if (!given_up) advance = check_open((Range){heaps.from, first + size}, false, depth);
  record_turn(&work.paces, turn.method, given_up ? 0 : size, seconds() - began,
              (double)clock() - ticks);
  return advance;
}

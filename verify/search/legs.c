#include "search/legs.h"

#include "base/threads.h"
#include "search/learn.h"
#include "search/values.h"

// Heaps to check, and the leg from whose start they are replayed.
typedef struct {
  const Leg *leg;
  uint64_t from, to;
} Job;

// A job that is under way in a lane.
typedef struct {
  size_t job;
  Lane lane;
  Tally tally;
  uint16_t *kept;  // the values of the segment in hand, if it has a file
} Progress;

// The lanes that one thread replays together.
typedef struct {
  Replay replay;
  Progress progress[MOST_LANES];
  Set *planes;
  Depth depth;
  uint64_t worked;
} Batch;

static struct Work {
  const Table *table;
  const Context *context;
  const Range *ranges;
  size_t range_count, job_count, batch_count;
  Depth *depth;
  Plan *plan;
  Tally head;
  Parts parts;
  Job *jobs;
  Batch *batches;
  // In a critical section:
  size_t next, end;  // the jobs that are still to be started; `end` is that of the fault, if any
  Fault fault;
  bool wants_parts;  // that fault's heap may yet have a witness, with a larger part than was tried
} work;

// Cuts the ranges, from heap `least` on, at the entries of legs.  A job is at least four times as
// long as the heaps that it shares with the next.
static void list_jobs(uint64_t parts, uint64_t least) {
  const Table *table = work.table;
  work.jobs = allocate(table->legs + work.range_count, sizeof *work.jobs), work.job_count = 0;
  for (const Range *range = work.ranges; range < work.ranges + work.range_count; range++) {
    if (range->to <= least) continue;
    uint64_t from = MAX(range->from, least);
    Job job = {leg_for(table, from, parts), from, range->to};
    for (const Leg *leg = job.leg + 1; leg < table->leg + table->legs && leg->from < job.to;
         leg++) {
      uint64_t entry = leg_entry(table, leg, parts);
      if (entry >= job.to || entry <= job.from ||
          leg->from - job.leg->from < 4 * (entry - leg->from))
        continue;
      work.jobs[work.job_count++] = (Job){job.leg, job.from, entry};
      job.leg = leg, job.from = entry;
    }
    work.jobs[work.job_count++] = job;
  }
}

// What a recount takes, with the pages that a lane's memory is rounded up to.
static uint64_t tally_size(const Table *table) {
  return 2 * sizeof(Cell[2]) * stored_limit(&table->manifest.tally[0]) + (1 << 14);
}

uint64_t room_for_legs(const Table *table) {
  RareHeaps rare = rare_heaps_of(&table->up_to_kept, &table->manifest.game, table->manifest.class);
  return 6 * first_parts(table) + 8 * table->longest_waypoint + 32 * rare.count +
         5 * tally_size(table) + PLANE_MEMORY + 16 * MIB;
}

// Chooses how many lanes and batches the memory allows.
static Replay plan_batches(uint64_t back) {
  uint64_t kept = 0, wanted = 0, count = MIN(settings.threads, work.job_count);
  for (size_t i = 0; i < work.job_count; i++)
    kept += work.jobs[i].to > work.table->manifest.dropped_to;
  for (size_t lanes = (work.job_count - 1) / MAX(count, 1) + 1;; lanes > 1 ? lanes /= 2 : count--) {
    Replay replay = plan_replay(work.context, lanes, back);
    lanes = replay.lanes;
    uint64_t batch = replay.bytes + planes_size(work.plan) + 4 * work.table->longest_waypoint +
                     (lanes + 2) * tally_size(work.table);
    uint64_t needed = count * batch + 2 * SEGMENT * (1 + MIN(kept, count * lanes));
    wanted = MAX(wanted, needed);
    if (needed > room_left() && count * lanes == 1)
      finish(ERROR, "A leg needs --memory " U64 "M or more.", memory_for(needed));
    if (needed > room_left()) continue;
    if (wanted > needed)
      note("Memory was short, so fewer legs were replayed at once; --memory " U64 "M would do.",
           memory_for(wanted));
    return work.batch_count = count, replay;
  }
}

static void start_batches(uint64_t parts, uint64_t least) {
  if (2 * parts + 4 * SEGMENT > room_left())
    finish(ERROR, "A leg needs --memory " U64 "M or more.", memory_for(5 * parts + 8 * SEGMENT));
  uint16_t *reversed = allocate(parts, sizeof *reversed);
  copy_values(work.table, (Range){1, parts + 1}, reversed);
  for (uint64_t i = 0; i < parts / 2; i++) {
    uint16_t value = reversed[i];
    reversed[i] = reversed[parts - 1 - i], reversed[parts - 1 - i] = value;
  }
  work.parts = (Parts){1, parts + 1, reversed};
  list_jobs(parts, least);
  if (!work.jobs->leg->start)
    count_values(work.table, (Range){0, work.jobs->leg->from}, &work.head);
  Replay replay = plan_batches(
      MAX(MAX(parts + MAX_TAKE, work.table->longest_waypoint), work.plan->back * BLOCK));
  work.next = 0, work.end = work.job_count, work.fault = (Fault){0}, work.wants_parts = false;
  work.batches = allocate(work.batch_count, sizeof *work.batches);
  for (Batch *batch = work.batches; batch < work.batches + work.batch_count; batch++) {
    *batch = (Batch){replay, .planes = allocate(planes_size(work.plan), 1)};
    place_replay(&batch->replay, allocate(replay.bytes, 1));
  }
}

// The head's last heaps show how deep a plan may go without hiding the depth.  If one of them is
// wrong, that is for the check of the head to say.
void begin_legs(const Table *table, const Range *ranges, size_t count, Depth *depth) {
  work = (struct Work){table, replay_context(table), ranges, count, .depth = depth};
  uint64_t end = table->leg->from, parts = first_parts(table), heaps[BATCH];
  allow_resident(table, 0);
  if (room_left() < WINDOWS + PLANE_MEMORY)
    finish(ERROR, "A leg needs --memory " U64 "M or more.", memory_for(WINDOWS + PLANE_MEMORY));
  Depth probe = *depth;
  for (size_t i = 0; i < BATCH; i++) heaps[i] = end - BATCH + i;
  if (depth->reached < MOST_PARTS &&
      !check_singly(work.context, heaps, BATCH, &probe, NULL).message)
    *depth = probe;
  uint64_t shallow =
      MIN(shallow_parts(depth, (Range){end, ranges[count - 1].to}), MIN(parts, MOST_PARTS));
  Span low = hold(LOW, 0, shallow + 1), high = hold(HIGH, end - 2 * PIECE, end);
  Set *planes = allocate(PLANE_MEMORY, 1);
  work.plan = learn(&(Lesson){work.context, low, high, {end - PIECE, end}, shallow, true}, planes);
  release(planes), allow_resident(table, 0);
  start_batches(parts, 0);
}

static void end_job(Batch *batch, size_t lane) {
  Progress *own = &batch->progress[lane];
  XXH3_freeState(own->lane.hash), tally_clear(&own->tally), release(own->kept);
  *own = (Progress){0}, batch->replay.next[lane] = 0;
}

static void end_batches(void) {
  for (Batch *batch = work.batches; batch < work.batches + work.batch_count; batch++) {
    for (size_t lane = 0; lane < batch->replay.lanes; lane++) end_job(batch, lane);
    release(batch->replay.values), release(batch->planes);
  }
  release(work.batches), tally_clear(&work.head), release(work.jobs), release(work.parts.reversed);
}

void end_legs(void) { end_batches(), free_plan(work.plan); }

// Counts a stride of common heaps by the planes that have found their witnesses.
static void count_planes(Tally *tally, const Set *planes, Span span, uint64_t from) {
  const Plan *plan = work.plan;
  uint64_t counted = 0;
  for (size_t k = 0; k < 2 * plan->planes; k++) {
    unsigned value = plan->chosen[k / 2], parity = k % 2;
    const uint64_t *word = (const uint64_t *)plane_of(plan, planes, value);
    uint64_t among = UINT64_C(0x5555555555555555) << parity, first = 0, last = STRIDE / 64 - 1;
    if (is_rare(work.context->game, work.context->class, parity, value)) continue;
    uint64_t heaps = settings.vectors->count_bits(word, STRIDE / 64, among);
    if (heaps == 0) continue;
    while (!(word[first] & among)) first++;
    while (!(word[last] & among)) last--;
    first = 64 * first + (uint64_t)__builtin_ctzll(word[first] & among);
    last = 64 * last + 63 - (uint64_t)__builtin_clzll(word[last] & among);
    tally_add(tally, 2 * value + parity, (Cell){heaps, from + first, from + last});
    counted += heaps;
  }
  for (size_t block = 0; block < STRIDE / BLOCK && counted < STRIDE; block++) {
    Set planed = {0};
    for (size_t k = 0; k < plan->planes; k++)
      unite(work.context, &planed, plane_of(plan, planes + block, plan->chosen[k]));
    for (size_t i = 0; i < WORDS; i++)
      for (uint64_t bits = ~planed.word[i]; bits; bits &= bits - 1, counted++) {
        uint64_t n = from + block * BLOCK + 64 * i + (uint64_t)__builtin_ctzll(bits);
        tally_add(tally, 2U * *at(span, n) + n % 2, (Cell){1, n, n});
      }
  }
}

static Fault recount(Tally *tally, const Set *planes, Span span, Range range) {
  Fault fault = {0};
  for (uint64_t from = range.from, to; from < range.to && !fault.message; from = to) {
    uint64_t next = next_tally(work.table, from + 1);
    to = MIN(range.to, next);
    if (to - from == STRIDE)
      count_planes(tally, planes, span, from);
    else
      tally_values(tally, from, at(span, from), to - from);
    if (to < next) break;
    Tally stored = {0};
    stored_tally(work.table, to, &stored);
    fault = miscount(tally, &stored, to);
    tally_clear(&stored);
  }
  return fault;
}

// Past a heap with no witness the replay means nothing, so the values are compared up to that one.
static Fault compare_kept(Progress *own, Span span, Range range, const Depth *depth) {
  if (!own->kept) own->kept = allocate(SEGMENT, sizeof *own->kept);
  if (range.from % SEGMENT == 0)
    read_segment(work.table, range.from / SEGMENT, own->kept), finish_if_unread();
  uint64_t failed = depth->failed;
  for (uint64_t n = range.from; n < MIN(range.to, failed); n++)
    if (own->kept[n % SEGMENT] != *at(span, n))
      return wrong_value(n, own->kept[n % SEGMENT], *at(span, n), true);
  // A window from format 1 may keep a rare heap after its dropped ones.
  if (failed < work.table->manifest.depth_from && own->kept[failed % SEGMENT] == depth->missing)
    return FAULT(
        ERROR, failed,
        "Heap " U64
        " is stored as rare after dropped heaps, so it cannot be replayed; a run restores them.",
        failed);
  return (Fault){0};
}

static Fault check_stride(Batch *batch, size_t lane, bool *wants_parts) {
  const Table *table = work.table;
  Progress *own = &batch->progress[lane];
  Depth *depth = &batch->depth;
  Span span = lane_values(&batch->replay, lane);
  uint64_t end = batch->replay.next[lane];
  Range range = {end - STRIDE, MIN(end, work.jobs[own->job].to)};
  make_planes(work.plan, batch->planes, span, (Range){range.from, end});
  bool entered = range.from >= leg_entry(table, own->lane.leg, work.parts.to - 1);
  depth->failed = NONE;
  for (size_t i = 0; i < STRIDE / BLOCK && entered; i++) {
    Block block = new_block(work.context, span, range.from + i * BLOCK);
    check_by_planes(work.plan, batch->planes + i,
                    &(PlaneSearch){&block, work.parts, range.to, depth});
  }
  Fault fault =
      is_dropped(table, range.from, range.to) ? (Fault){0} : compare_kept(own, span, range, depth);
  if (!fault.message && depth->failed != NONE) {
    *wants_parts = depth_bound(depth, (Range){depth->failed, depth->failed + 1}) == NONE &&
                   work.parts.to <= depth->failed / 2;
    return too_deep(depth);
  }
  if (!fault.message && range.to == MIN(end, table->manifest.heaps))
    fault = hash_stride(&own->lane, &batch->replay, lane);
  const Waypoint *waypoint = waypoint_at(table, range.to);
  if (!fault.message && waypoint)
    fault = compare_waypoint(table, waypoint, span, (Range){own->lane.lowest, range.to});
  return fault.message ? fault : recount(&own->tally, batch->planes, span, range);
}

// False if every lane is idle.
static bool take_jobs(Batch *batch) {
  bool busy = false;
  for (size_t lane = 0, job; lane < batch->replay.lanes; busy |= batch->replay.next[lane++] != 0) {
    if (batch->replay.next[lane]) continue;
#pragma omp critical(jobs)
    job = work.next < work.end ? work.next++ : SIZE_MAX;
    if (job == SIZE_MAX) continue;
    const Leg *leg = work.jobs[job].leg;
    Progress *own = &batch->progress[lane];
    *own = (Progress){job, .lane = start_lane(work.table, leg, &batch->replay, lane)};
    if (leg->start)
      read_waypoint(work.table, leg->start, NULL, &own->tally);
    else
      tally_merge(&own->tally, &work.head);
  }
  return busy;
}

static void run_batch(void *deadline, uint64_t item, unsigned thread) {
  (void)thread;
  Batch *batch = &work.batches[item];
  batch->depth = *work.depth;
  while (!stopping && take_jobs(batch)) {
    take_stride(&batch->replay);
    for (size_t lane = 0; lane < batch->replay.lanes && !stopping; lane++) {
      uint64_t end = batch->replay.next[lane], job = batch->progress[lane].job;
      if (end == 0) continue;
      bool wants_parts = false, over;
      Fault fault = check_stride(batch, lane, &wants_parts), dismissed = fault;
      if (stopping) return;  // so the stride may have been cut short
      batch->worked += minus(MIN(end, work.jobs[job].to), MAX(end - STRIDE, work.jobs[job].from));
#pragma omp critical(jobs)
      {
        if (fault.message && job < work.end)
          dismissed = work.fault, work.fault = fault, work.end = job,
          work.wants_parts = wants_parts;
        over = job >= work.end || end >= work.jobs[job].to;
      }
      release(dismissed.message);
      if (over) end_job(batch, lane);
    }
    if (seconds() > *(const double *)deadline) return;
  }
}

Advance run_legs(void) {
  share_out(work.batch_count, run_batch, &(double){seconds() + 0.5});
  Advance advance = {0};
  size_t first = MIN(work.next, work.end);
  for (Batch *batch = work.batches; batch < work.batches + work.batch_count; batch++) {
    for (size_t lane = 0; lane < batch->replay.lanes; lane++)
      if (batch->replay.next[lane]) first = MIN(first, batch->progress[lane].job);
    advance.worked += batch->worked, batch->worked = 0;
    if (batch->depth.reached > work.depth->reached)
      work.depth->reached = batch->depth.reached, work.depth->deepest = batch->depth.deepest;
  }
  advance.done = first < work.job_count ? work.jobs[first].from : NONE;
  if (first < work.end) return advance;
  if (!work.wants_parts) return advance.fault = work.fault, advance;
  uint64_t parts = MIN(4 * work.parts.to, work.ranges[work.range_count - 1].to / 2);
  release(work.fault.message), end_batches();
  start_batches(parts, advance.done);
  return advance;
}

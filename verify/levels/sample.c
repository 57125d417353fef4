#include "levels/sample.h"

#include <time.h>
#include <unistd.h>

#include "claims/period.h"
#include "claims/receipts.h"
#include "levels/gaps.h"
#include "search/legs.h"
#include "search/values.h"

static uint64_t next_random(uint64_t *state) {  // Steele, Lea and Flood's SplitMix64
  uint64_t z = *state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

// Of a table with dropped heaps, the last heaps, if they have their witnesses among those that are
// kept.  Otherwise the head.
static Range sample_range(const Facts *facts, const Context *context, Range range) {
  const Manifest *m = &facts->table->manifest;
  if (!is_dropped(facts->table, 0, range.to)) return range;
  uint64_t reach = MAX(m->depth, last_rare_below(context, m->dropped_from)) + MAX_TAKE;
  uint64_t from = MAX(m->dropped_to + reach,
                      MIN(m->dropped_to + m->dropped_from, minus(range.to, SEGMENT / 16)));
  range = from < range.to && m->keep != CERTIFICATE && m->depth_from <= from
              ? (Range){MAX(range.from, from), range.to}
              : (Range){range.from, m->dropped_from};
  if (range.from < range.to)
    note("As heaps were dropped, the sample draws only on heaps " U64 ".." U64
         ", but for any legs that it replays.",
         range.from, range.to - 1);
  return range;
}

// Visits the segments in a seeded order.  Each is cut into equal strata, and one heap is drawn from
// each stratum, so none is drawn twice.  The default sample ends when its work is spent.
static void sample_heaps(const Facts *facts, const Context *context, Range drawn, uint64_t state) {
  const uint64_t budget = settings.samples == NONE ? UINT64_C(60000000000) : NONE;
  uint64_t work = 0, heaps[BATCH];
  uint64_t size = drawn.to - drawn.from, first = drawn.from / SEGMENT;
  uint64_t wanted = MIN(size, settings.samples == NONE ? 256 + size / 1024 : settings.samples);
  uint64_t segments = (drawn.to - 1) / SEGMENT - first + 1, start = next_random(&state) % segments;
  if (settings.samples == NONE) {  // one segment's rare heaps must not overspend
    double share = context->class.mask ? (double)context->count / (double)facts->heaps : 1;
    double cost =
        facts->game->splits * (share * (double)drawn.to / 2 + 12 * (double)context->count);
    wanted = MIN(wanted, segments * (uint64_t)((double)budget / 4 / (cost + 1) + 1));
  }
  for (uint64_t visit = 0; visit < segments && work < budget; visit++) {
    uint64_t segment = first + (start + visit * 2654435761) % segments;  // a prime stride
    uint64_t from = MAX(drawn.from, segment * SEGMENT), to = MIN(drawn.to, (segment + 1) * SEGMENT);
    __extension__ typedef unsigned __int128 Wide;
    uint64_t strata = (uint64_t)((Wide)wanted * (to - drawn.from) / size -
                                 (Wide)wanted * (from - drawn.from) / size);
    for (uint64_t stratum = 0; stratum < strata;) {
      progress("sample",
               MAX((double)verdict.sampled / (double)wanted, (double)work / (double)budget));
      size_t count = 0;
      for (; stratum < strata && count < BATCH; stratum++) {
        uint64_t low = (to - from) * stratum / strata, high = (to - from) * (stratum + 1) / strata;
        heaps[count++] = from + low + next_random(&state) % (high - low);
      }
      Fault fault = check_singly(context, heaps, count, NULL, &work);
      stop_if_asked();
      condemn(facts, SAMPLE, fault);
      verdict.sampled += count;
    }
  }
}

static void note_no_leg(const char *reason) {
  note("No leg was replayed, as %s, so the dropped heaps are unproved.", reason);
}

// The work of a replay is estimated as heaps * (rare heaps + HEAP_OVERHEAD), since a heap costs
// something even where few are rare.  The two bounds on that work keep a default sample quick.
#define HEAP_OVERHEAD 16
#define SHORT_JOB_WORK (UINT64_C(1) << 30)  // some seconds of one core
#define WHOLE_LEG_WORK (UINT64_C(1) << 36)  // a few minutes of one core

// Lists the jobs that a sample can choose from, and returns how many it put in `jobs`.  A job is a
// range of heaps to replay.  Each of the `legs` legs that overlap `range` gives at most one.
//
// If a leg's hashes are listed, its job is cut short after about SHORT_JOB_WORK, or after N heaps
// if `--samples N` asks for more.  If they are unlisted, only the whole leg has a hash to compare
// with, so its job is not cut short.  Without `--samples`, a job whose replay starts in such a leg
// is left out if it would take more than WHOLE_LEG_WORK.
static uint64_t list_sample_jobs(const Table *table, Range range, uint64_t legs, Range *jobs) {
  const Leg *first = leg_of(table, range.from);
  uint64_t cost = replay_context(table)->count + HEAP_OVERHEAD;
  uint64_t parts = first_parts(table), count = 0;
  uint64_t longest = SHORT_JOB_WORK / cost / STRIDE * STRIDE + STRIDE;
  uint64_t most = settings.samples == NONE ? WHOLE_LEG_WORK / cost : NONE;
  if (settings.samples != NONE) longest = MAX(longest, settings.samples);
  for (const Leg *leg = first; leg < first + legs; leg++) {
    // Where the witnesses of a whole leg reach back past its start, the replay begins earlier.
    uint64_t entry = leg_entry(table, leg, parts), end = MIN(leg->to, range.to);
    uint64_t from = entry < end ? entry : leg->from;
    uint64_t to = leg->unlisted ? end : MIN(end, from + longest);
    const Leg *start = leg_for(table, from, parts);
    if (!start->unlisted || to - start->from <= most) jobs[count++] = (Range){from, to};
  }
  return count;
}

// The legs are spread evenly.  By default they are one in 128.  False if none was replayed.
static bool sample_legs(const Facts *facts, Range range, uint64_t *state) {
  const Table *table = facts->table;
  allow_resident(table, 0);
  uint64_t legs = (uint64_t)(leg_of(table, range.to - 1) - leg_of(table, range.from)) + 1,
           heaps = range.to - range.from;
  Range *jobs = allocate(legs, sizeof *jobs);
  uint64_t listed = list_sample_jobs(table, range, legs, jobs);
  if (listed < legs)
    note("The sample left out " U64 " of " U64
         " legs as too much work; `--samples N` or `--level full` replays such legs.",
         legs - listed, legs);
  if (listed == 0) {
    note_no_leg("each is too much work");
    release(jobs);
    return false;
  }
  uint64_t count = MIN(listed, settings.samples == NONE ? MIN(4, legs / 128 + 1)
                                                        : settings.samples / (heaps / legs) + 1);
  uint64_t work = 0, whole = 0;
  for (uint64_t i = 0; i < count; i++) {
    uint64_t low = listed * i / count, high = listed * (i + 1) / count;
    jobs[i] = jobs[low + next_random(state) % (high - low)];
    work += jobs[i].to - jobs[i].from;
    whole += jobs[i].to == leg_of(table, jobs[i].from)->to;
    verdict.sampled += minus(jobs[i].to, MAX(range.from, jobs[i].from));
  }
  Depth depth = claimed_depths(facts);
  depth.reached = last_rare_below(replay_context(table), NONE);
  begin_legs(table, jobs, count, &depth);
  for (uint64_t done = 0, worked = 0; done != NONE;) {
    progress("legs", (double)worked / (double)work);
    Advance advance = run_legs();
    stop_if_asked();
    condemn(facts, SAMPLE, advance.fault);
    done = advance.done, worked += advance.worked;
  }
  note("The sample replayed " U64 " heaps in " U64 " of " U64 " legs, " U64
       " of them to the end. Other dropped "
       "heaps are unproved: they may hide a rare heap, or not lead to the waypoints.",
       work, count, legs, whole);
  end_legs();
  release(jobs);
  return true;
}

void check_sample(const Facts *facts, const Context *context, Range range) {
  const Table *table = facts->table;
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME, &now);
  uint64_t state = (uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec ^ (uint64_t)getpid() << 40;
  verdict.seed = settings.seed == NONE ? next_random(&state) >> 32 : settings.seed;
  state = verdict.seed;
  if (range.from == range.to) return;
  uint64_t head = table->legs ? table->leg->from : NONE;
  bool replays = range.to > head && room_for_legs(table) <= room_left();
  if (range.to > head && !replays && settings.samples != NONE)
    finish(ERROR, "A sample of the legs needs --memory " U64 "M or more.",
           memory_for(room_for_legs(table)));
  if (range.to > head && !replays)
    note_no_leg(text("that needs --memory " U64 "M", memory_for(room_for_legs(table))));
  allow_resident(table, MIN(minus(room_left(), WINDOWS), 32 * MIB));
  Range drawn = sample_range(facts, context, range);
  if (drawn.from < drawn.to) sample_heaps(facts, context, drawn, state);
  if (replays) replays = sample_legs(facts, (Range){MAX(range.from, head), range.to}, &state);
  if (drawn.from >= drawn.to && !replays)
    finish(ERROR, "No heap in the range can be sampled: too many were dropped.");
  verdict.sampled = MIN(verdict.sampled, range.to - range.from);  // a leg may hold drawn heaps
  write_receipt(facts, SAMPLE, range, true, NULL);
}

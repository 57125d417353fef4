// Gives legs to the runners of teams, and the teams to threads.  Of several faults it reports the
// one in the earliest leg, as a wrong waypoint spoils the next leg too.
#include "proof/relay.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/options.h"
#include "base/threads.h"
#include "claims/values.h"
#include "proof/learn.h"
#include "vectors/dispatch.h"

typedef struct {
  Team *team;
  Set *planes;
  size_t job[MOST_LANES];
  LegCheck check[MOST_LANES];
  uint64_t heaps, depth;
} Crew;

typedef struct {
  const Gauge *gauge;
  const Job *jobs;
  Tally *head;
  size_t crews;
  Crew *crew;
  // Under the lock:
  size_t next, end;  // the jobs that are still to be started; `end` is that of the fault, if any
  Fault fault;
} Work;
static Work work;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

Job job_up_to(const Table *table, const Leg *leg, uint64_t to) {
  return (Job){leg, table->manifest.certificate ? leg->to : MIN(leg->to, to)};
}

static void count_head(void *context, Range part, const uint16_t *values) {
  tally_values(context, part.from, values, part.to - part.from);
}

// What the memory for some jobs depends on.
typedef struct {
  uint64_t kept;                    // the jobs that have kept heaps
  uint64_t waypoint, file, counts;  // bytes of the largest: unpacked, as stored, and of a recount
  uint64_t shared;                  // bytes, however many crews there are
} Load;

static Load load_of(const Table *table, const Job *jobs, size_t count) {
  const Manifest *m = &table->manifest;
  Load load = {.counts = sizeof(Cell[2]) * stored_limit(&m->tally[0])};
  bool reaches_back = false;
  for (const Job *job = jobs; job < jobs + count; job++) {
    const Leg *leg = job->leg;
    const Waypoint *start = leg->start ? leg->start : &(Waypoint){0},
                   *end = leg->end ? leg->end : &(Waypoint){0};
    load.waypoint = MAX(load.waypoint, 2 * MAX(start->length, end->length));
    load.file = MAX(load.file, MAX(start->size, end->size));
    load.kept += job->to > m->dropped_to;
    reaches_back |= end->length > leg->to - leg->from + start->length;
    if (m->certificate && !leg->hashes) load.shared += (leg->to - leg->from) / SEGMENT * HASH;
  }
  // A segment of the head, and two tallies.  A waypoint that reaches back past the one before it
  // may take a replay of its own, which one thread at a time makes.
  load.shared += 2 * SEGMENT + 2 * load.counts;
  if (reaches_back)
    load.shared += 4 * SEGMENT + team_memory(course_of(table), 1, 0) + load.waypoint + load.file;
  return load;
}

void begin_legs(const Gauge *gauge, const Job *jobs, size_t count) {
  const Table *table = gauge->rare->table;
  const Course *course = course_of(table);
  Load load = load_of(table, jobs, count);
  uint64_t back = MAX(gauge->head.parts + MAX_TAKE, gauge->plan->back * BLOCK);
  size_t crews = MIN(options.threads, count),
         size = course->recurrence.rows ? MIN(vectors.lanes, (count + crews - 1) / crews) : 1;
  uint64_t wanted = 0, memory = room_left(), page = (uint64_t)sysconf(_SC_PAGESIZE);
  for (;; size > 1 ? size /= 2 : crews--) {
    // A runner holds a waypoint, its counts and a kept segment, each rounded up to a page.  A crew
    // makes one more of the first two at a time.
    uint64_t crew = team_memory(course, size, back) + planes_size(gauge->plan) + THREAD_STACK +
                    load.file + (size + 1) * (load.waypoint + load.counts + 4 * page);
    uint64_t needed = load.shared + crews * crew + 2 * SEGMENT * MIN(load.kept, crews * size);
    wanted = MAX(wanted, needed);
    if (needed <= memory) break;
    if (crews * size == 1)
      finish(ERROR, "A leg needs --memory " U64 "M or more.", memory_for(needed));
  }
  if (wanted > memory)
    note("Memory was short, so fewer legs were replayed at once; --memory " U64 "M would do.",
         memory_for(wanted));
  work = (Work){gauge, jobs, new_tally(), crews, allocate(crews, sizeof(Crew)), .end = count};
  if (!jobs->leg->start) visit_values(table, (Range){0, jobs->leg->from}, count_head, work.head);
  for (Crew *crew = work.crew; crew < work.crew + crews; crew++)
    *crew = (Crew){new_team(course, size, back), new_planes(gauge->plan), .depth = gauge->least};
}

void end_legs(void) {
  for (Crew *crew = work.crew; crew < work.crew + work.crews; crew++) {
    for (size_t i = 0; i < crew->team->size; i++) end_leg_check(&crew->check[i]);
    free_team(crew->team);
    release(crew->planes);
  }
  release(work.crew), free_tally(work.head);
}

// Frees a runner whose job is over, has this fault, or comes after one with a fault.
static void report(Crew *crew, size_t i, Fault fault) {
  Runner *runner = &crew->team->runner[i];
  pthread_mutex_lock(&lock);
  if (fault.message && crew->job[i] < work.end) {
    release(work.fault.message);
    work.fault = fault, work.end = crew->job[i];
  } else {
    release(fault.message);
  }
  bool over = crew->job[i] >= work.end || runner->next >= crew->check[i].to;
  pthread_mutex_unlock(&lock);
  if (over) runner->leg = NULL, end_leg_check(&crew->check[i]);
}

// False if no runner has a leg.
static bool take_jobs(Crew *crew) {
  bool busy = false;
  for (size_t i = 0; i < crew->team->size; i++) {
    if (!crew->team->runner[i].leg) {
      pthread_mutex_lock(&lock);
      const Job *job = work.next < work.end ? &work.jobs[crew->job[i] = work.next++] : NULL;
      pthread_mutex_unlock(&lock);
      if (!job) continue;
      start_leg(crew->team, i, job->leg);
      report(
          crew, i,
          begin_leg_check(&crew->check[i], work.gauge->rare->table, job->leg, job->to, work.head));
    }
    busy |= crew->team->runner[i].leg != NULL;
  }
  return busy;
}

static void run_crew(void *context, uint64_t item, unsigned thread) {
  (void)thread;
  Crew *crew = &work.crew[item];
  while (take_jobs(crew)) {
    stride(crew->team);
    for (size_t i = 0; i < crew->team->size && !stopping(); i++) {
      const Runner *runner = &crew->team->runner[i];
      if (!runner->leg) continue;
      Fault fault =
          check_stride(&crew->check[i], work.gauge, crew->planes, crew->team, i, &crew->depth);
      if (stopping()) return;  // so the stride may have been cut short
      crew->heaps += STRIDE - minus(runner->next, crew->check[i].to);
      report(crew, i, fault);
    }
    if (stopping() || seconds() > *(const double *)context) return;
  }
}

Standing run_legs(void) {
  share_out(work.crews, work.crews, run_crew, &(double){seconds() + 0.5});
  Standing standing = {.done = MIN(work.next, work.end)};
  for (const Crew *crew = work.crew; crew < work.crew + work.crews; crew++) {
    for (size_t i = 0; i < crew->team->size; i++)
      if (crew->team->runner[i].leg) standing.done = MIN(standing.done, crew->job[i]);
    standing.heaps += crew->heaps;
    standing.depth = MAX(standing.depth, crew->depth);
  }
  if (standing.done == work.end) standing.fault = work.fault;
  return standing;
}

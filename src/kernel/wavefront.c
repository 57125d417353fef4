#include "kernel/wavefront.h"

#include <omp.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "base/arithmetic.h"
#include "base/machine.h"
#include "base/quantity.h"
#include "base/team.h"

void (*wavefront_probe)(const struct step *step);
void (*wavefront_help_probe)(void);

/* An idle thread spins for about as long as it would take to wake it, and then sleeps. */
static const double SPIN_SECONDS = 60e-6;

/* The caller polls its stop after so many steps, and so often while it sleeps. */
enum { POLL_STEPS = 16, POLL_NANOSECONDS = 50000000 };

struct shared_search {
  struct range_search search;
  _Atomic uint64_t next; /* where the next piece starts */
  _Atomic uint64_t end;  /* the least place so far at which a thread found something, or stopped */
  struct worker *owner;
  unsigned seeking; /* threads, counted under the lock */
};

struct worker {
  alignas(64) atomic_bool called; /* it has been given a step or a search, or all is over */
  bool asleep;
  bool result; /* of the step, on a virtual core */
  struct step step;
  struct shared_search *search; /* that it is to help with */
  pthread_cond_t wake;
  double ends_at; /* when the step on a virtual core is complete */
};

struct front {
  struct wavefront shape;
  struct stop stop;
  double deadline;
  struct worker *worker;
  atomic_bool halted, ended; /* no step is of use any more; no step of a tile is */
  bool stopped, virtual;
  unsigned unpolled;

  alignas(64) pthread_mutex_t lock;
  struct schedule schedule;
};

/* Steps */

static bool is_halted(void *front) { return ((struct front *)front)->halted; }

/* Only the caller may ask its own stop, and it tells the others. */
static bool caller_halts(void *context) {
  struct front *front = context;
  if (!front->halted && stop_asked(front->stop)) front->halted = front->stopped = true;
  return front->halted;
}

static bool has_ended(void *front) { return is_halted(front) || ((struct front *)front)->ended; }

static bool caller_ends(void *front) { return caller_halts(front) || has_ended(front); }

static bool run_step(struct front *front, struct step *step) {
  bool caller = step->worker == 0;
  if (caller && (step->kind == ADOPT || ++front->unpolled % POLL_STEPS == 0)) caller_halts(front);
  step->stop = (struct stop){step->kind == AUDIT ? (caller ? caller_halts : is_halted)
                                                 : (caller ? caller_ends : has_ended),
                             front};
  step->front = front;
  if (wavefront_probe) wavefront_probe(step);
  return front->shape.run(front->shape.context, step);
}

static void complete(struct front *front, const struct step *step, bool result, bool late) {
  struct schedule *schedule = &front->schedule;
  schedule_complete(schedule, step, result);
  if (step->kind == FINISH && !result) front->ended = true;
  if (late) schedule_close(schedule);
  if (front->halted) schedule->over = true;
  if (schedule->over) front->halted = true;
}

/* Real threads */

/* The lock is held for some tens of nanoseconds, so it is worth spinning for. */
static void lock(struct front *front) {
  for (int tries = 0; tries < 200; tries++)
    if (pthread_mutex_trylock(&front->lock) == 0) return;
  (void)pthread_mutex_lock(&front->lock);
}

static void call(struct worker *worker) {
  atomic_store_explicit(&worker->called, true, memory_order_release);
  if (worker->asleep) (void)pthread_cond_signal(&worker->wake);
}

/* Called with the lock held. */
static void sleep_until_called(struct front *front, struct worker *self) {
  while (!self->called) {
    struct timespec until;
    (void)clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += POLL_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    self->asleep = true;
    int timed_out = pthread_cond_timedwait(&self->wake, &front->lock, &until);
    self->asleep = false;
    if (timed_out && self == front->worker) {
      (void)pthread_mutex_unlock(&front->lock);
      caller_halts(front);
      lock(front);
    }
  }
}

static void wait_for_call(struct front *front, struct worker *self) {
  for (double until = clock_seconds() + SPIN_SECONDS; !self->called;)
    if (clock_seconds() > until) {
      lock(front);
      sleep_until_called(front, self);
      (void)pthread_mutex_unlock(&front->lock);
    }
  atomic_store_explicit(&self->called, false, memory_order_relaxed);
}

/* Calls the idle threads to the search.  False if there are none. */
static bool call_helpers(struct front *front, struct shared_search *shared) {
  struct schedule *schedule = &front->schedule;
  lock(front);
  bool any = schedule->idlers && !schedule->over;
  while (any && schedule->idlers) {
    struct worker *helper = &front->worker[schedule->idle[--schedule->idlers]];
    helper->search = shared;
    shared->seeking++;
    call(helper);
  }
  (void)pthread_mutex_unlock(&front->lock);
  return any;
}

/* Takes pieces until none is left before `end`.  They go out in rising order, and one that is left
 * unfinished lowers `end`.  So once all threads are done, every place before `end` was looked at.
 * The last thread to be done calls the owner, and none touches the search after that. */
static void take_pieces(struct front *front, struct worker *self, struct shared_search *shared) {
  struct range_search search = shared->search;
  for (uint64_t from; (from = atomic_fetch_add(&shared->next, search.piece)) < shared->end;) {
    uint64_t to = least(from + search.piece, search.to), end = shared->end;
    bool stopped = self == front->worker ? caller_ends(front) : has_ended(front);
    uint64_t reached = stopped ? from : search.seek(search.context, from, to);
    while (reached < least(to, end) && !atomic_compare_exchange_weak(&shared->end, &end, reached))
      continue;
    if (self == shared->owner && shared->next < shared->end) call_helpers(front, shared);
  }
  lock(front);
  if (!--shared->seeking) call(shared->owner);
  (void)pthread_mutex_unlock(&front->lock);
}

uint64_t wavefront_seek(const struct step *step, struct range_search search) {
  struct front *front = step->front;
  struct worker *self = &front->worker[step->worker];
  struct shared_search shared = {search, search.from, search.to, self, 1};
  if (front->virtual || !call_helpers(front, &shared)) return search.from;
  take_pieces(front, self, &shared);
  wait_for_call(front, self);
  return shared.end;
}

/* Takes part in the search that the thread was called to.  False if there is none. */
static bool help(struct front *front, struct worker *self) {
  if (!self->search) return false;
  if (wavefront_help_probe) wavefront_help_probe();
  take_pieces(front, self, self->search);
  self->search = NULL;
  return true;
}

static void serve(struct front *front, unsigned number) {
  struct schedule *schedule = &front->schedule;
  struct worker *self = &front->worker[number];
  lock(front);
  while (!schedule->over) {
    bool taken = schedule_take(schedule, number, &self->step);
    for (struct step step; schedule_hand_out(schedule, &step);) {
      front->worker[step.worker].step = step;
      call(&front->worker[step.worker]);
    }
    (void)pthread_mutex_unlock(&front->lock);
    if (!taken) wait_for_call(front, self);
    bool runs = taken || (!help(front, self) && !front->halted);
    bool result = runs && run_step(front, &self->step);
    bool late = runs && self->step.kind != ADVANCE && clock_seconds() > front->deadline;
    lock(front);
    if (runs) complete(front, &self->step, result, late);
    schedule->over |= front->halted;
  }
  while (schedule->idlers) call(&front->worker[schedule->idle[--schedule->idlers]]);
  (void)pthread_mutex_unlock(&front->lock);
}

/* The writers go straight to the end of the region, where OpenMP gives them the tasks. */
static void run_on_threads(struct front *front) {
  unsigned threads = front->shape.threads;
  for (unsigned i = 0; i < threads; i++)
    front->worker[i].wake = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
#pragma omp parallel num_threads(team_size(threads + front->shape.writers))
  if ((unsigned)omp_get_thread_num() < threads) serve(front, (unsigned)omp_get_thread_num());
  for (unsigned i = 0; i < threads; i++) (void)pthread_cond_destroy(&front->worker[i].wake);
}

/* Virtual cores.  A step runs at once when it is given out, but counts as complete only when its
 * time has passed.  So the steps that are given out meanwhile know nothing of it. */

static void start_virtually(struct front *front, unsigned number, double now) {
  struct worker *worker = &front->worker[number];
  double before = thread_seconds();
  worker->result = run_step(front, &worker->step);
  worker->ends_at = now + HAND_OVER_SECONDS + thread_seconds() - before;
  worker->called = true;
}

static void run_virtually(struct front *front, struct workers *workers) {
  struct schedule *schedule = &front->schedule;
  unsigned threads = front->shape.threads, given[MAX_THREADS], count = 0;
  double now = workers_clock(workers);
  for (unsigned number = 0; number < threads; number++)
    if (schedule_take(schedule, number, &front->worker[number].step)) given[count++] = number;
  while (!schedule->over) {
    for (unsigned i = 0; i < count; i++) start_virtually(front, given[i], now);
    struct worker *next = NULL;
    for (struct worker *worker = front->worker; worker < front->worker + threads; worker++)
      if (worker->called && (!next || worker->ends_at < next->ends_at)) next = worker;
    if (!next) break;
    next->called = false;
    if (next->ends_at > now) now = next->ends_at;
    /* What threads do under the lock is serial. */
    double before = thread_seconds();
    complete(front, &next->step, next->result, now > front->deadline);
    *given = (unsigned)(next - front->worker);
    count = schedule_take(schedule, *given, &next->step);
    for (struct step step; schedule_hand_out(schedule, &step); given[count++] = step.worker)
      front->worker[step.worker].step = step;
    now += thread_seconds() - before;
  }
  workers->ahead = now + HAND_OVER_SECONDS - thread_seconds();
}

enum wavefront_end wavefront_run(struct wavefront wavefront, struct workers *workers,
                                 struct stop stop) {
  size_t size = wavefront.threads * sizeof(struct worker);
  struct front front = {wavefront,
                        stop,
                        workers_clock(workers) + wavefront.seconds,
                        aligned_alloc(alignof(struct worker), size),
                        .virtual = workers->virtual,
                        .lock = PTHREAD_MUTEX_INITIALIZER};
  bool ready = schedule_begin(&front.schedule, wavefront) && front.worker;
  for (unsigned i = 0; ready && i < wavefront.threads; i++) front.worker[i] = (struct worker){0};
  if (ready && workers->virtual) run_virtually(&front, workers);
  if (ready && !workers->virtual) run_on_threads(&front);
  schedule_free(&front.schedule);
  free(front.worker);
  return !ready ? WAVEFRONT_NO_MEMORY : front.stopped ? WAVEFRONT_STOPPED : WAVEFRONT_DONE;
}

bool wavefront_went_well(enum wavefront_end end, struct failure *failure) {
  return end == WAVEFRONT_DONE ||
         (end == WAVEFRONT_STOPPED ? fail(failure, STATUS_STOPPED, "stopped")
                                   : fail(failure, STATUS_RESOURCES, "out of memory"));
}

#include "job/extend.h"

#include <math.h>

#include "job/recheck.h"
#include "job/save.h"
#include "job/trial.h"

/* The program itself, the store, and the buffers of a period trial. */
#define OUTSIDE_KERNEL (UINT64_C(24) << 20)

/* What it costs to fetch a few values, as a number of heaps read in a row. */
enum { FETCH_FROM_MEMORY = 512, FETCH_FROM_DISK = SEGMENT_HEAPS };

static bool save_due(const struct run *run) {
  return kernel_tally(run->kernel)->to > run->facts->saved_heaps &&
         clock_seconds() - run->saved_at >= run->job->checkpoint_every;
}

static void show_progress(struct run *run) {
  /* The time it takes to load a table says nothing of the time left. */
  if (kernel_tally(run->kernel)->to < run->facts->heaps)
    gauge_restart(&run->gauge, run->facts->heaps);
  else
    gauge_note(&run->gauge, run->kernel);
}

static bool pause_asked(void *context) {
  struct run *run = context;
  show_progress(run);
  return stop_asked(run->stop) || save_due(run);
}

static bool hand_over(struct run *run) {
  const struct tally *tally = kernel_tally(run->kernel);
  if (tally->to <= run->facts->heaps) return true;
  run->history.worked = true;
  const char *engine = kernel_method(run->kernel).engine;
  if (engine && !texts_add(&run->history.stint.engines, engine, &run->record.pool, run->failure))
    return false;
  if (!store_catch_up(run->store, kernel_source(run->kernel), tally, run->failure)) return false;
  if (tally->to % SEGMENT_HEAPS) return true;
  if (!store_drop(run->store, run->stop, run->failure)) return false;
  if (run->facts->dropped_to)
    kernel_dropped(run->kernel, run->facts->dropped_from, run->facts->dropped_to);
  return true;
}

static bool advance(struct run *run, uint64_t heaps) {
  for (uint64_t done; (done = kernel_tally(run->kernel)->to) < heaps;) {
    if (stop_asked(run->stop)) return fail(run->failure, STATUS_STOPPED, "stopped");
    uint64_t end = done - done % SEGMENT_HEAPS + SEGMENT_HEAPS;
    struct failure cause;
    double start = clock_seconds();
    bool whole = kernel_extend(run->kernel, end < heaps ? end : heaps,
                               (struct stop){pause_asked, run}, &cause);
    bool kept = hand_over(run);
    run->history.stint.costs.extend_seconds += clock_seconds() - start;
    if (!kept) return false;
    if (!whole && cause.status != STATUS_STOPPED)
      return fail(run->failure, cause.status, "%s: %s", run->name, cause.message);
    if (save_due(run) && !stop_asked(run->stop) && !run_save(run)) return false;
    show_progress(run);
  }
  return true;
}

/* The segments' hashes are held too, and twice during a save: that tells from 2^36 heaps on. */
static uint64_t kernel_memory(const struct job *job) {
  uint64_t memory = job->memory - OUTSIDE_KERNEL;
  uint64_t hashes = job->heaps / SEGMENT_HEAPS * 2 * HASH_SIZE;
  return memory - (hashes < memory / 2 ? hashes : memory / 2);
}

/* The kernel starts a few heaps short of the table's end, so that its first work checks them. */
static bool start_kernel(struct run *run) {
  const struct job *job = run->job;
  const struct store_facts *facts = run->facts;
  struct kernel_settings settings = {.isa = job->kernel,
                                     .threads = job->threads,
                                     .heaps = job->heaps,
                                     .memory = kernel_memory(job)};
  struct tally tally = {0};
  if (tally_before_last(run, &tally))
    run->kernel = kernel_create(
        &job->game, settings, (struct kernel_past){&tally, store_source(run->store)}, run->failure);
  uint64_t from = tally.to;
  tally_free(&tally);
  if (!run->kernel) return false;
  if (facts->dropped_to) kernel_dropped(run->kernel, facts->dropped_from, facts->dropped_to);
  gauge_restart(&run->gauge, facts->heaps);
  return advance(run, facts->heaps) && recheck_last(run, from);
}

bool run_extend(struct run *run, uint64_t heaps) {
  return (run->kernel || start_kernel(run)) && advance(run, heaps);
}

bool run_seek_period(struct run *run, uint64_t heaps, struct periodicity *found) {
  bool resident = run->kernel && heaps * sizeof(uint16_t) < kernel_memory(run->job) / 8 * 7;
  double stride = sqrt((double)heaps / 2 * (resident ? FETCH_FROM_MEMORY : FETCH_FROM_DISK));
  bool possible = true;
  *found = (struct periodicity){0};
  if (!run->facts->dropped_to &&
      !trial_screen(run_source(run), heaps, (uint64_t)stride, run->stop, &possible, run->failure))
    return false;
  if (!possible) return true;
  return period_prove(&run->job->game, run_source(run), heaps, run->facts->dropped_from,
                      run->facts->dropped_to, run->stop, found, run->failure);
}

#include "explore/estimate.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/durable.h"
#include "base/interrupt.h"
#include "base/machine.h"
#include "job/disk.h"
#include "job/goal.h"

/* The trial runs on one thread and counts processor time, so other work on the machine does not
 * change the estimate. */
static const double TRIAL_SECONDS = 3;

/* The gain from more threads is predicted as `octab bench --cores` does, on heaps that take about
 * so long.  A trial that ends sooner is not worth it. */
static const double PREDICTION_SECONDS = 0.7;

/* The trial's table must fit any temporary folder. */
enum { MOST_TRIAL_HEAPS = 1 << 27 };

/* What a run holds beside its table. */
#define BASE_MEMORY (UINT64_C(48) << 20)

/* What the kernel keeps of each heap, under either engine, and of a rare one. */
enum { STREAM_BYTES = 2, TILED_BYTES = 3, RARE_BYTES = 100 };

/* A window has a waypoint in each of its first segments, and as many again in each doubling. */
enum { WAYPOINTS = 512, WAYPOINT_BYTES = 5000 };

struct trial {
  double seconds, seconds_a_heap; /* in all, and from `since` on */
  uint64_t since;
  struct forecast forecast;
  uint64_t last_rare;
  bool proved;
};

static bool count_rare(const struct job_table *table, struct trial *trial) {
  struct rare_class class = {0};
  const struct tally *tally = store_tally(table->store);
  if (!class_best(&table->facts->game, tally, &class, table->failure)) return false;
  struct invariants found = class_invariants(&table->facts->game, tally, class);
  forecast_note(&trial->forecast, tally->to, found.rare_count);
  trial->last_rare = found.last_rare;
  return true;
}

static bool trial_is_over(void *deadline) {
  return interrupt_signal() || machine_cpu_seconds() >= *(double *)deadline;
}

/* Extends the table in steps and seeks a period after each, as a run does.  The time for a heap is
 * measured over the last two steps. */
static bool try_out(struct extender *extender, uint64_t goal, struct trial *trial) {
  double start = machine_cpu_seconds(), since_at = start, from_at = start;
  struct job_table *table = extender->table;
  double *deadline = table->stop.context;
  *deadline = start + TRIAL_SECONDS;
  for (uint64_t from = 0;
       !trial->proved && table->facts->heaps < goal && !stop_asked(table->stop);) {
    trial->since = from;
    since_at = from_at;
    from = table->facts->heaps;
    from_at = machine_cpu_seconds();
    uint64_t to = least(period_next_trial(from), goal);
    struct periodicity period = {0};
    if (!(extender_start(extender, &(struct check){0}) && extender_extend(extender, to) &&
          extender_seek_period(extender, to, &period)) &&
        table->failure->status != STATUS_STOPPED)
      return false;
    if (!count_rare(table, trial)) return false;
    trial->proved = period.period;
  }
  *deadline = INFINITY;
  trial->seconds = machine_cpu_seconds() - start;
  trial->seconds_a_heap =
      (machine_cpu_seconds() - since_at) / (double)(table->facts->heaps - trial->since);
  return (!interrupt_signal() && table->facts->heaps) ||
         fail(table->failure, STATUS_STOPPED, "the trial was stopped");
}

/* The furthest table says most about the rare heaps to come.  It may be the trial's, a published
 * one, or octab's own result.  Rare heaps count as ended only if the last one lies well before the
 * end of that table. */
static void look_ahead(struct published_rows rows, const struct computed *own,
                       struct trial *trial) {
  struct forecast *forecast = &trial->forecast;
  struct counted_table known = furthest_counted(own, rows);
  if (known.figure && (double)known.heaps >= forecast->now.heaps) {
    double last = (double)known.figure[FIGURE_LAST_RARE].value;
    forecast->end = last < (double)known.heaps * 0.9 ? last + 1 : 0;
    forecast->ahead = (struct mark){last, (double)known.figure[FIGURE_RARE_COUNT].value};
  } else if (2 * (double)trial->last_rare < forecast->now.heaps) {
    forecast->end = (double)trial->last_rare + 1;
  }
}

/* Each gate, and the last check, reads all the heaps that are kept. */
static bool seconds_of_checks(const struct job *job, struct job_table *table, uint64_t heaps,
                              double kept, double *seconds) {
  struct verifier verifier = {.table = table->path, .threads = 1, .memory = job->memory};
  struct check check = {.level = LEVEL_INVARIANTS, .heaps = table->facts->heaps};
  double start = machine_cpu_seconds(), read = kept;
  if (!verifier_call(&verifier, &check, NULL, &table->record.pool, table->stop, table->failure))
    return false;
  for (uint64_t limit = 0; (limit = rows_next_limit(job->rows, limit)) <= heaps;)
    read += fmin((double)limit, kept);
  *seconds = (machine_cpu_seconds() - start) * read / (double)check.heaps;
  return true;
}

static bool discard(void *context, struct source values, const struct tally *tally, uint64_t depth,
                    struct failure *failure) {
  (void)context, (void)values, (void)tally, (void)depth, (void)failure;
  return true;
}

/* The seconds that virtual cores take over `count` more heaps.  A third as many go first, so that
 * planning is left out as it nearly is from a long run. */
static bool predict(const struct job *job, const struct job_table *table, unsigned cores,
                    uint64_t count, double *seconds) {
  uint64_t from = table->facts->heaps + count / 3;
  struct kernel *kernel = kernel_create(
      &job->game, (struct kernel_settings){job->kernel, cores, from + count, .predicts = true},
      (struct kernel_past){store_tally(table->store),
                           store_source(table->store),
                           {.take = discard},
                           table->facts->depth},
      table->failure);
  bool done = kernel && kernel_extend(kernel, from, table->stop, table->failure);
  double start = done ? kernel_clock(kernel) : 0;
  done = done && kernel_extend(kernel, from + count, table->stop, table->failure);
  if (done) *seconds = kernel_clock(kernel) - start;
  kernel_free(kernel);
  return done;
}

static bool predict_speedup(const struct job *job, const struct job_table *table, unsigned threads,
                            const struct trial *trial, double *speedup) {
  *speedup = 1;
  if (threads == 1 || trial->proved || trial->seconds < PREDICTION_SECONDS / 4) return true;
  /* The kernel is to keep all the new heaps in memory, as nothing stores them. */
  uint64_t count = (uint64_t)fmin(PREDICTION_SECONDS / trial->seconds_a_heap,
                                  fmin((double)table->facts->heaps / 2, 8 * SEGMENT_HEAPS)) +
                   1;
  double one = 0, many = 0;
  if (!predict(job, table, 1, count, &one) || !predict(job, table, threads, count, &many))
    return false;
  *speedup = fmax(1, fmin(one / many, threads));
  return true;
}

static bool extrapolate(struct extender *extender, const struct computed *own, unsigned threads,
                        struct estimate *estimate) {
  const struct job *job = extender->job;
  struct job_table *table = extender->table;
  struct trial trial = {0};
  double bytes = 0, checks = 0, speedup = 1;
  estimate->heaps = goal_likely(job, NULL);
  if (!try_out(extender, least(estimate->heaps, MOST_TRIAL_HEAPS), &trial) ||
      !job_table_save(table) ||
      !disk_bytes_a_heap(store_source(table->store), store_tally(table->store), &bytes,
                         table->failure))
    return false;
  estimate->trial_heaps = table->facts->heaps;
  if (trial.proved) estimate->heaps = estimate->trial_heaps;
  look_ahead(job->rows, own, &trial);
  double kept = (double)estimate->heaps, left = kept - (double)estimate->trial_heaps;
  /* The heaps that a window keeps at either end. */
  double ends = trial.forecast.end > 0
                    ? (double)(end_segments((uint64_t)trial.forecast.end) * SEGMENT_HEAPS)
                    : kept;
  if (job->keep == KEEP_WINDOW) kept = fmin(kept, 2 * (ends + SEGMENT_HEAPS));
  if (!seconds_of_checks(job, table, estimate->heaps, kept, &checks) ||
      !predict_speedup(job, table, threads, &trial, &speedup))
    return false;
  const char *engine = kernel_method(extender->kernel).engine;
  bool streams = engine && strcmp(engine, "stream") == 0;
  double extending =
      trial.seconds +
      left * trial.seconds_a_heap * forecast_slowing(&trial.forecast, trial.since, estimate->heaps);
  estimate->seconds = checks + extending / speedup;
  double memory = (double)BASE_MEMORY +
                  (streams ? fmin(kept, 8 * ends) * STREAM_BYTES : kept * TILED_BYTES) +
                  RARE_BYTES * forecast_rare(&trial.forecast, estimate->heaps);
  estimate->memory = (uint64_t)fmin((double)job->memory, memory);
  double segments = (double)estimate->heaps / SEGMENT_HEAPS, waypoints = 0;
  if (job->keep == KEEP_WINDOW)
    waypoints = segments < WAYPOINTS ? segments : WAYPOINTS * (1 + log2(segments / WAYPOINTS));
  estimate->disk = (uint64_t)ceil(bytes * kept + HASH_SIZE * segments + WAYPOINT_BYTES * waypoints);
  return true;
}

bool estimate_job(const struct job *job, const struct computed *own, struct estimate *estimate,
                  struct failure *failure) {
  struct job alone = *job;
  alone.threads = 1;
  double deadline = INFINITY;
  struct job_table table = {job->game.name, .stop = {trial_is_over, &deadline}, .failure = failure};
  struct extender extender = {.job = &alone, .table = &table};
  char folder[PATH_MAX];
  const char *temporary = getenv("TMPDIR");
  if (!path_join(folder, temporary && *temporary ? temporary : P_tmpdir, "octab-XXXXXX", failure))
    return false;
  if (!mkdtemp(folder))
    return fail(failure, STATUS_RESOURCES, "cannot make %s for the trial: %s; set TMPDIR", folder,
                strerror(errno));
  bool done = path_join(table.path, folder, table.name, failure) &&
              job_table_open(&table, &alone, (struct writer_settings){.keep = KEEP_ALL}, 0) &&
              extrapolate(&extender, own, job->threads, estimate);
  extender_free(&extender);
  job_table_close(&table);
  folder_discard(folder, 1);
  return done;
}

#include "job/job.h"

#include <math.h>

#include "base/interrupt.h"
#include "base/quantity.h"
#include "job/catalogue.h"
#include "job/json.h"
#include "job/record.h"
#include "job/run.h"
#include "job/summary.h"
#include "store/durable.h"

/* By this size a game has shown how well it packs, and an easy one has shown its period. */
enum { DISK_SAMPLE_HEAPS = 1 << 14 };

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static void tell_of_damage(void *run, const char *message) {
  log_line("%s: %s", ((struct run *)run)->name, message);
}

/* Whatever would end the job at its last step is better said before its first. */
static bool prepare(struct run *run) {
  const struct job *job = run->job;
  if (job->kernel != ISA_AUTO && !isa_supported(job->kernel))
    return fail(run->failure, STATUS_USAGE, "kernel: this CPU cannot run %s; its best is %s",
                isa_name(job->kernel), isa_name(isa_best()));
  bool checked = job->verify != LEVEL_NONE || rows_next_limit(job->rows, 0) <= job->heaps;
  if (checked && !verifier_find(&run->verifier, run->failure)) return false;
  /* The verifier must not take the table for a flag. */
  char root[PATH_MAX];
  (void)snprintf(root, sizeof root, "%s%s", *job->checkpoints == '-' ? "./" : "", job->checkpoints);
  return path_join(run->table, root, run->name, run->failure) &&
         path_join(run->results, job->results, run->name, run->failure) &&
         durable_make_folder(job->results, run->failure);
}

static bool rewind_table(struct run *run, uint64_t heaps) {
  if (heaps >= run->facts->heaps) {
    log_line("%s: nothing to rewind: the table has %s heaps", run->name,
             count_text(run->facts->heaps).text);
    return true;
  }
  if (!results_remove(run) || !store_rewind(run->store, heaps, run->stop, run->failure))
    return false;
  log_line("%s: set the heaps from %s on aside; leave out --rewind when you resume", run->name,
           count_text(run->facts->heaps).text);
  return true;
}

static bool resume(struct run *run, uint64_t rewind) {
  const struct job *job = run->job;
  struct store_settings settings = {job->keep, run->stop, tell_of_damage, run};
  run->store = store_open_to_write(run->table, &job->game, settings, run->failure);
  if (!run->store) return false;
  run->facts = store_facts(run->store);
  if (json_object_get(job->given, "keep") && job->keep != run->facts->keep)
    return fail(run->failure, STATUS_USAGE,
                "%s was created with 'keep: %s', which is fixed; leave keep out, or name another "
                "checkpoints folder",
                run->table, KEEP_NAMES[run->facts->keep]);
  if (rewind != NO_REWIND && !rewind_table(run, rewind)) return false;
  run->record = record_of(run->store);
  history_begin(run);
  if (run->facts->heaps >= job->heaps)
    log_line("%s: %s heaps are stored already", run->name, count_text(run->facts->heaps).text);
  else
    log_line("%s: %s heap %s, for %s heaps; %u thread%s, %s kernel, %s of memory", run->name,
             run->facts->heaps ? "resuming from" : "starting at",
             count_text(run->facts->heaps).text, count_text(job->heaps).text, job->threads,
             job->threads == 1 ? "" : "s", get_text(run->entry, "kernel"),
             size_text(job->memory).text);
  return true;
}

/* The size at which a run from heap 0 would end, so that the results do not depend on the runs
 * before: the target, or the first trial that proves the period. */
static uint64_t goal(const struct run *run, struct periodicity period) {
  if (!period.period) return run->job->heaps;
  return least(run->job->heaps, period_next_trial(proof_size(&run->job->game, period) - 1));
}

/* The goal, if the published period turns out to be right. */
static uint64_t likely_goal(const struct run *run) {
  const json_t *row = json_array_get(run->job->rows, json_array_size(run->job->rows) - 1);
  struct periodicity period = {least(get_count(row, "period"), STORE_MAX_HEAPS),
                               least(get_count(row, "preperiod"), STORE_MAX_HEAPS)};
  return goal(run, run->facts->period.period ? run->facts->period : period);
}

/* The last size at which a trial has fallen due: the target, or one of the fixed series. */
static uint64_t last_trial(const struct run *run) {
  if (run->facts->heaps >= run->job->heaps) return run->job->heaps;
  uint64_t size = 0;
  while (period_next_trial(size) <= run->facts->heaps) size = period_next_trial(size);
  return size;
}

static bool try_period(struct run *run) {
  uint64_t heaps = last_trial(run);
  if (run->facts->period.period || heaps <= get_count(run->record, "period_tried")) return true;
  struct periodicity found = {0};
  if (!run_seek_period(run, heaps, &found)) return false;
  if (!found.period) {
    set_count(run->record, "period_tried", heaps);
    return true;
  }
  store_claim_period(run->store, found, heaps);
  log_line("%s: period %s from heap %s on, proved by %s heaps", run->name,
           count_text(found.period).text, count_text(found.preperiod).text, count_text(heaps).text);
  return run_save(run);
}

static bool reach_goal(struct run *run) {
  const struct store_facts *facts = run->facts;
  for (bool disk_checked = false;;) {
    if (!try_period(run)) return false;
    uint64_t end = goal(run, facts->period);
    if (facts->heaps < end && facts->heaps >= DISK_SAMPLE_HEAPS && !disk_checked) {
      if (!disk_has_room(run, likely_goal(run))) return false;
      disk_checked = true;
    }
    if (!check_gates(run, least(facts->heaps, end))) return false;
    if (facts->heaps >= end) return true;
    uint64_t limit = rows_next_limit(run->job->rows, facts->heaps);
    if (!run_extend(run, least(end, least(limit, period_next_trial(facts->heaps))))) return false;
  }
}

static bool finish(struct run *run) {
  struct periodicity period = run->facts->period;
  uint64_t heaps = goal(run, period);
  bool proved = period.period && proof_size(&run->job->game, period) <= heaps;
  if (!store_keep_tally(run->store, heaps, run->stop, run->failure)) return false;
  if (run->facts->heaps > run->facts->saved_heaps && !run_save(run)) return false;
  return (!proved || check_period(run, heaps)) && check_end(run, heaps, proved) &&
         results_write(run, heaps);
}

/* Keeps what a run has done when it cannot go on, and says how things stand. */
static void wind_up(struct run *run) {
  struct failure cause = *run->failure;
  bool saved = run->record && cause.status != STATUS_CHECK_FAILED && run_save(run);
  if (cause.status != STATUS_STOPPED) {
    if (saved) log_line("%s: %s heaps are saved", run->name, count_text(run->facts->heaps).text);
    *run->failure = cause;
    return;
  }
  const char *reason = interrupt_signal() ? interrupt_signal() : "the time limit";
  if (saved)
    failure_set(run->failure, STATUS_STOPPED,
                "%s: stopped by %s, with %s heaps saved; the same command resumes", run->name,
                reason, count_text(run->facts->heaps).text);
  else if (!run->record)
    failure_set(run->failure, STATUS_STOPPED,
                "%s: stopped by %s before any new work; the same command resumes", run->name,
                reason);
}

bool job_run(const struct job *job, double command_start, uint64_t rewind,
             struct failure *failure) {
  struct run run = {.job = job, .name = job->game.name, .failure = failure, .deadline = INFINITY};
  run.started_at = run.saved_at = run.ram_checked_at = clock_seconds();
  if (job->time_limit > 0)
    run.deadline = (job->own_limit ? run.started_at : command_start) + job->time_limit;
  run.stop = interrupt_stop(&run.deadline);
  run.verifier = (struct verifier){.table = run.table, .threads = job->threads};
  bool done = (!stop_asked(run.stop) || fail(failure, STATUS_STOPPED, "stopped")) &&
              prepare(&run) && resume(&run, rewind) && check_again(&run) && reach_goal(&run) &&
              finish(&run);
  if (!done) wind_up(&run);
  progress_clear();
  kernel_free(run.kernel);
  store_close(run.store);
  json_decref(run.entry);
  return done;
}

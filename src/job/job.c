#include "job/job.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/durable.h"
#include "base/interrupt.h"
#include "job/disk.h"
#include "job/final_log.h"
#include "job/goal.h"
#include "job/inherit.h"
#include "job/known_log.h"
#include "results/claims.h"
#include "results/folder.h"

struct run {
  const struct job *job;
  struct job_table table;
  struct extender extender;
  size_t recorded_checks; /* how many checks the record had before this run */
  bool resumed;           /* the table is open and ready, so it is saved if the run ends early */
};

static void log_damage(void *run, const char *message) {
  log_line("%s: %s", ((struct run *)run)->table.name, message);
}

static bool recompute(void *run, struct store *store, uint64_t segment, uint16_t *values,
                      struct failure *failure) {
  return extender_recompute(&((struct run *)run)->extender, store, segment, values, failure);
}

static void release(void *extender) { extender_release(extender); }

/* Fails now for what would otherwise fail only after the work has been done. */
static bool prepare(const struct job *job, char table[PATH_MAX], struct failure *failure) {
  if (job->kernel != ISA_AUTO && !isa_supported(job->kernel))
    return fail(failure, STATUS_USAGE, "kernel: this CPU cannot run %s; its best is %s",
                isa_name(job->kernel), isa_name(isa_best()));
  bool checked = job->verify != LEVEL_NONE || rows_next_limit(job->rows, 0) <= job->heaps;
  if (checked && !verifier_find((char[PATH_MAX]){0}, failure)) return false;
  /* The verifier must not take the table for a flag. */
  char root[PATH_MAX];
  (void)snprintf(root, sizeof root, "%s%s", *job->checkpoints == '-' ? "./" : "", job->checkpoints);
  return path_join(table, root, job->game.name, failure) &&
         (!job->results || durable_make_folder(job->results, failure)) &&
         durable_make_folder(root, failure);
}

/* The record remembers the rewind until the run has ended, so that the same command, given again
 * after a stop, goes on and does not go back a second time. */
static bool rewind_table(struct job_table *table) {
  struct maybe asked = table->job->rewind, before = table->record.rewound;
  table->record.rewound = asked;
  if (!asked.known) return true;
  if (before.known && before.value == asked.value) {
    log_line("%s: an earlier run has made this rewind already, so it is not repeated", table->name);
    return true;
  }
  if (asked.value >= table->facts->heaps) {
    log_line("%s: nothing to rewind: the table has %s heaps", table->name,
             count_text(table->facts->heaps).text);
  } else {
    if (!check_set_results_aside(table) ||
        !writer_rewind(table->writer, asked.value, table->failure))
      return false;
    log_line("%s: set the heaps from %s on aside", table->name,
             count_text(table->facts->heaps).text);
  }
  record_rewind(&table->record, least(asked.value, table->facts->heaps));
  table->history.from = table->facts->heaps;
  return job_table_save(table);
}

static bool discard_checks(struct job_table *table) {
  char receipts[PATH_MAX];
  if (!path_join(receipts, table->path, RECEIPTS, table->failure)) return false;
  /* A link is only removed: what it leads to is not the table's. */
  if (unlink(receipts) != 0) folder_discard(receipts, 1);
  if (access(receipts, F_OK) == 0)
    return fail(table->failure, STATUS_RESOURCES, "cannot remove %s", receipts);
  record_forget_passes(&table->record);
  log_line("%s: discarded the recorded checks and the receipts", table->name);
  return job_table_save(table);
}

/* A table keeps the files of its last two saves, so it takes two to remove those not kept now. */
static bool change_keep(struct job_table *table, enum keep keep) {
  log_line("%s: changing to keep: %s", table->name, KEEP_NAMES[keep]);
  return writer_set_keep(table->writer, keep, table->failure) && job_table_save(table) &&
         job_table_save(table);
}

static bool open_table(struct run *run, double started_at) {
  const struct job *job = run->job;
  struct job_table *table = &run->table;
  if (!store_exists(table->path) &&
      !(job->from ? inherit_table(job, table->path, table->stop, table->failure)
                  : disk_has_room(job, NULL, goal_likely(job, NULL), table->stop, table->failure)))
    return false;
  struct writer_settings settings = {job->keep, table->stop, log_damage,
                                     recompute, run,         job->memory / 2};
  bool opened = job_table_open(table, job, settings, started_at);
  extender_drop_kernel(&run->extender);
  return opened;
}

static bool resume(struct run *run, double started_at) {
  const struct job *job = run->job;
  struct job_table *table = &run->table;
  if (!open_table(run, started_at) || !rewind_table(table) ||
      (job->recheck && !discard_checks(table)))
    return false;
  const struct store_facts *facts = table->facts;
  uint64_t heaps = facts->heaps;
  run->recorded_checks = table->record.checks;
  run->resumed = true;
  if (job->keep_given && job->keep != facts->keep && !change_keep(table, job->keep)) return false;
  meter_begin(&run->extender.meter, &job->game, table->path, heaps, goal_likely(job, facts));
  bool at_goal = heaps >= proof_ending(facts, job->heaps).heaps;
  if (at_goal && job->results)
    log_line("%s: %s heaps are stored already", table->name, count_text(heaps).text);
  if (!at_goal)
    log_line("%s: %s heap %s, for %s heaps; %u thread%s, %s kernel, %s of memory", table->name,
             heaps ? "resuming from" : "starting at", count_text(heaps).text,
             count_text(job->heaps).text, job->threads, job->threads == 1 ? "" : "s",
             job_kernel(job), size_text(job->memory).text);
  if (job->results) known_log(job);
  return !heaps || table->record.failed ||
         disk_has_room(job, table->store, goal_likely(job, facts), table->stop, table->failure);
}

static bool write_results(struct run *run, const struct summary *summary) {
  struct job_table *table = &run->table;
  json_auto_t *present = history_run(&table->history, table->facts->heaps);
  struct results results = {summary, &table->record, present, table->store};
  if (!results_write(run->job->results, results, table->stop, table->failure)) return false;
  final_log(run->job, summary, &table->record, run->recorded_checks);
  return true;
}

static bool finish(struct run *run, struct outcome *outcome) {
  struct job_table *table = &run->table;
  struct summary *summary = &outcome->summary;
  struct ending ending;
  if (!goal_reach(&run->extender, &ending)) return false;
  extender_release(&run->extender);
  if ((ending.periodic && !check_period(table, ending.heaps)) ||
      !summary_make(table->store, ending, run->job->rows, summary, table->failure) ||
      !check_end(table, summary) || (run->job->results && !write_results(run, summary)))
    return false;
  outcome->level = claims_of(&table->record, summary).level;
  if (!table->record.rewound.known) return true;
  table->record.rewound = (struct maybe){0};
  return job_table_save(table);
}

/* Saves the work of a run that has failed or was stopped, and says how much is saved. */
static void end_early(struct run *run) {
  struct job_table *table = &run->table;
  struct failure cause = *table->failure;
  bool saved = run->resumed && cause.status != STATUS_CHECK_FAILED && job_table_save(table);
  if (cause.status != STATUS_STOPPED) {
    if (saved)
      log_line("%s: %s heaps are saved", table->name, count_text(table->facts->heaps).text);
    *table->failure = cause;
    return;
  }
  const char *reason = interrupt_signal()        ? interrupt_signal()
                       : stop_asked(table->stop) ? "the time limit"
                                                 : "a signal to the verifier";
  if (saved)
    failure_set(table->failure, STATUS_STOPPED,
                "%s: stopped by %s, with %s heaps saved; the same command%s resumes", table->name,
                reason, count_text(table->facts->heaps).text,
                run->job->recheck ? ", without --recheck," : "");
  else if (!run->resumed)
    failure_set(table->failure, STATUS_STOPPED,
                "%s: stopped by %s before any new work; the same command resumes", table->name,
                reason);
}

bool job_run(const struct job *job, double command_start, struct outcome *outcome,
             struct failure *failure) {
  double started_at = clock_seconds(), deadline = INFINITY;
  if (job->time_limit > 0)
    deadline = (job->own_limit ? started_at : command_start) + job->time_limit;
  struct run run = {job, .table = {job->game.name, .stop = interrupt_stop(&deadline), failure,
                                   release, &run.extender}};
  run.extender = (struct extender){.job = job, .table = &run.table};
  bool done = (!stop_asked(run.table.stop) || fail(failure, STATUS_STOPPED, "stopped")) &&
              prepare(job, run.table.path, failure) && resume(&run, started_at) &&
              finish(&run, outcome);
  if (!done) end_early(&run);
  extender_free(&run.extender);
  job_table_close(&run.table);
  return done;
}

static int urgency(enum status status) {
  return status == STATUS_STOPPED ? 3 : status == STATUS_CHECK_FAILED ? 2 : status != STATUS_DONE;
}

enum status job_more_urgent(enum status a, enum status b) {
  return urgency(b) > urgency(a) ? b : a;
}

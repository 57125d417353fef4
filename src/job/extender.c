#include "job/extender.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/linux.h"
#include "game/period_screen.h"
#include "job/last_heaps.h"

/* The memory for the program itself, the store and the buffers of a period trial.  Replays of up to
 * SMALL_REPLAYS fit within it. */
#define OUTSIDE_KERNEL (UINT64_C(24) << 20)
#define SMALL_REPLAYS (UINT64_C(3) << 20)

/* What it costs to fetch a few values, as a number of heaps read in a row. */
enum { FETCH_FROM_MEMORY = 512, FETCH_FROM_DISK = SEGMENT_HEAPS };

/* The check of RAM gets this share of the time, up to so many seconds, so that a stop is prompt. */
static const double RAM_SHARE = 0.005, RAM_SECONDS = 0.5;

/* Memory */

/* A window replays dropped heaps while the kernel works, so the two share what is left. */
static uint64_t replay_share(const struct job *job, enum keep keep) {
  uint64_t spare = job->memory - least(job->memory, OUTSIDE_KERNEL + KERNEL_LEAST_MEMORY);
  return keep == KEEP_WINDOW ? least(spare / 2, job->memory / 8) : 0;
}

static struct kernel_settings kernel_settings(const struct job *job, enum keep keep) {
  return (struct kernel_settings){job->kernel, job->threads, job->heaps,
                                  job->memory - OUTSIDE_KERNEL - replay_share(job, keep),
                                  .window = keep == KEEP_WINDOW};
}

void extender_release(struct extender *extender) {
  if (extender->kernel) kernel_release(extender->kernel);
  writer_release(extender->table->writer);
  store_limit_replays(extender->table->store, extender->job->memory - OUTSIDE_KERNEL);
  cycle_search_free(&extender->search);
  heap_trim();
}

void extender_drop_kernel(struct extender *extender) {
  kernel_free(extender->kernel);
  extender->kernel = NULL;
}

void extender_free(struct extender *extender) {
  meter_end(&extender->meter);
  extender_drop_kernel(extender);
  cycle_search_free(&extender->search);
}

static bool check_segment(struct extender *extender, uint64_t segment) {
  struct job_table *table = extender->table;
  const uint16_t *values = kernel_resident(extender->kernel, segment);
  struct hash stored;
  if (!values || !store_digest_is_quick(table->store, (segment + 1) * SEGMENT_HEAPS)) return true;
  if (!store_value_hash(table->store, segment, &stored, table->failure)) return false;
  if (hash_equal(hash_values(values, SEGMENT_HEAPS), stored)) return true;
  table->bad_ram = true;
  return fail(table->failure, STATUS_RESOURCES,
              "%s: heaps %s to %s have changed in memory, so this machine's RAM may be faulty; the "
              "work since the last save, at %s heaps, is dropped",
              table->name, count_text(segment * SEGMENT_HEAPS).text,
              count_text((segment + 1) * SEGMENT_HEAPS - 1).text,
              count_text(table->facts->saved_heaps).text);
}

/* Compares some segments in the kernel's memory with their stored hashes, before new heaps are
 * saved.  Each call goes on where the last one stopped. */
static bool check_ram(struct extender *extender) {
  uint64_t segments = extender->table->facts->heaps / SEGMENT_HEAPS;
  if (!segments) return true;
  double start = clock_seconds();
  double end = start + fmin(RAM_SECONDS, RAM_SHARE * (start - extender->ram_checked_at));
  extender->ram_checked_at = start;
  /* The first segment is read for every heap, so it is checked every time. */
  if (!check_segment(extender, 0)) return false;
  for (uint64_t left = segments - 1; left > 0; left--) {
    extender->ram_segment = extender->ram_segment % (segments - 1) + 1;
    if (!check_segment(extender, extender->ram_segment)) return false;
    if (clock_seconds() >= end) break;
  }
  return true;
}

/* Extending */

bool extender_found_cycle(const struct extender *extender) {
  return !extender->table->facts->period.period &&
         cycle_search_is_proof(&extender->search, extender->table->store);
}

static bool save_due(const struct extender *extender) {
  const struct job_table *table = extender->table;
  return kernel_tally(extender->kernel)->to > table->facts->saved_heaps &&
         clock_seconds() - table->saved_at >= extender->job->checkpoint_every;
}

static void show_progress(struct extender *extender) {
  uint64_t stored = extender->table->facts->heaps;
  /* The time it takes to load a table says nothing of the time left. */
  if (kernel_tally(extender->kernel)->to < stored)
    meter_restart(&extender->meter, stored);
  else
    meter_note(&extender->meter, extender->kernel);
}

static bool pause_asked(void *context) {
  struct extender *extender = context;
  show_progress(extender);
  return stop_asked(extender->table->stop) || save_due(extender) || extender->found_cycle;
}

static bool take_heaps(void *context, struct source values, const struct tally *tally,
                       uint64_t depth, struct failure *failure) {
  struct extender *extender = context;
  struct job_table *table = extender->table;
  /* The table ends with the segment that shows a cycle, even if the kernel has computed more. */
  if (tally->to <= table->facts->heaps || extender->found_cycle) return true;
  table->history.worked = true;
  const char *engine = kernel_method(extender->kernel).engine;
  if (engine) history_add_engine(table->history.setup, engine);
  bool done =
      writer_take(table->writer, values, tally, depth, failure) &&
      (table->facts->period.period || cycle_search_scan(&extender->search, table->store, failure));
  extender->found_cycle = extender_found_cycle(extender);
  return done;
}

/* Goes to `heaps`, or as far as it gets before a save is due or the values repeat. */
static bool step(struct extender *extender, uint64_t heaps) {
  struct job_table *table = extender->table;
  struct failure cause;
  extender->found_cycle = false;
  return kernel_extend(extender->kernel, heaps, (struct stop){pause_asked, extender}, &cause) ||
         cause.status == STATUS_STOPPED ||
         fail(table->failure, cause.status, "%s: %s", table->name, cause.message);
}

static bool advance(struct extender *extender, uint64_t heaps) {
  struct job_table *table = extender->table;
  const struct tally *tally = kernel_tally(extender->kernel);
  store_limit_replays(table->store,
                      SMALL_REPLAYS + replay_share(extender->job, table->facts->keep));
  while (tally->to < heaps) {
    if (stop_asked(table->stop)) return fail(table->failure, STATUS_STOPPED, "stopped");
    double start = clock_seconds();
    bool done = step(extender, heaps);
    table->history.extend_seconds += clock_seconds() - start;
    if (!done || (save_due(extender) && !stop_asked(table->stop) &&
                  !(check_ram(extender) && job_table_save(table))))
      return false;
    show_progress(extender);
    if (extender->found_cycle) break;
  }
  return true;
}

bool extender_extend(struct extender *extender, uint64_t heaps) {
  struct job_table *table = extender->table;
  meter_restart(&extender->meter, table->facts->heaps);
  bool done = advance(extender, heaps);
  meter_restart(&extender->meter, table->facts->heaps);
  done = (table->bad_ram || check_ram(extender)) && done;
  if (kernel_tally(extender->kernel)->to > table->facts->heaps) extender_drop_kernel(extender);
  return done;
}

bool extender_start(struct extender *extender, struct check *wrong) {
  struct job_table *table = extender->table;
  const struct store_facts *facts = table->facts;
  struct tally tally = {0};
  if (extender->kernel) return true;
  /* A window writes few segments, so one writer is enough.  A job of one thread gets none, as an
   * idle writer would keep a second CPU busy. */
  unsigned writers = facts->keep == KEEP_ALL ? WRITER_TASKS : extender->job->threads > 1;
  /* A certificate, or a table that was rewound, lacks segments that the kernel is about to load. */
  if (writer_set_keep(table->writer, facts->keep, table->failure) &&
      last_heaps_tally(table->store, &tally, table->failure))
    extender->kernel = kernel_create(
        &facts->game, kernel_settings(extender->job, facts->keep),
        (struct kernel_past){
            &tally, writer_source(table->writer), {take_heaps, extender, writers}, facts->depth},
        table->failure);
  uint64_t from = tally.to;
  tally_free(&tally);
  extender->ram_checked_at = clock_seconds();
  if (!extender->kernel || !advance(extender, facts->heaps) ||
      !last_heaps_compare(table->store, kernel_source(extender->kernel), from, wrong,
                          &table->record.pool, table->failure))
    return false;
  /* The kernel's values then differ from the table's, and would fail the check of RAM. */
  if (wrong->heap.known) extender_drop_kernel(extender);
  return true;
}

bool extender_recompute(struct extender *extender, struct store *store, uint64_t segment,
                        uint16_t *values, struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  uint64_t from = segment * SEGMENT_HEAPS, to = from + SEGMENT_HEAPS;
  if (!extender->kernel || kernel_tally(extender->kernel)->to != from) {
    struct tally tally;
    extender_drop_kernel(extender);
    if (!store_tally_at(store, from, &tally, failure)) return false;
    extender->kernel = kernel_create(
        &facts->game, kernel_settings(extender->job, facts->keep),
        (struct kernel_past){&tally, store_source(store), .depth = facts->depth}, failure);
    tally_free(&tally);
    if (!extender->kernel) return false;
  }
  struct source computed = kernel_source(extender->kernel);
  return kernel_extend(extender->kernel, to, extender->table->stop, failure) &&
         computed.read(computed.context, from, to, values, failure);
}

/* Seeking a period */

/* The table is saved first, as the replays may take a while. */
static bool conclude_search(struct extender *extender, struct periodicity *found) {
  struct job_table *table = extender->table;
  if (!cycle_search_scan(&extender->search, table->store, table->failure)) return false;
  if (!extender_found_cycle(extender)) return true;
  log_line("%s: the values repeat; seeking the least period and preperiod", table->name);
  if (!job_table_save(table)) return false;
  if (extender->kernel) kernel_release(extender->kernel);
  store_limit_replays(table->store, extender->job->memory - OUTSIDE_KERNEL);
  return cycle_search_conclude(&extender->search, table->store, found, table->failure);
}

bool extender_seek_period(struct extender *extender, uint64_t heaps, struct periodicity *found) {
  struct job_table *table = extender->table;
  *found = (struct periodicity){0};
  if (table->facts->dropped_to) return conclude_search(extender, found);
  bool resident = extender->kernel && kernel_holds_all(extender->kernel), possible = true;
  struct source values =
      extender->kernel ? kernel_source(extender->kernel) : store_source(table->store);
  double stride = sqrt((double)heaps / 2 * (resident ? FETCH_FROM_MEMORY : FETCH_FROM_DISK));
  return trial_screen(values, heaps, (uint64_t)stride, table->stop, &possible, table->failure) &&
         (!possible ||
          period_prove(&table->facts->game, values, heaps, table->stop, found, table->failure));
}

#include "job/goal.h"

#include "base/arithmetic.h"

uint64_t goal_likely(const struct job *job, const struct store_facts *facts) {
  if (facts && facts->period.period) return proof_ending(facts, job->heaps).heaps;
  struct periodicity published = rows_period(job->rows);
  if (!published.period) return job->heaps;
  return least(job->heaps,
               proof_likely_end(&job->game, facts ? facts->keep : job->keep,
                                (struct periodicity){least(published.period, STORE_MAX_HEAPS),
                                                     least(published.preperiod, STORE_MAX_HEAPS)}));
}

/* The last size up to `heaps` at which a period is sought: the target, or one of a fixed series. */
static uint64_t last_trial(uint64_t heaps, uint64_t target) {
  if (heaps >= target) return target;
  uint64_t size = 0;
  while (period_next_trial(size) <= heaps) size = period_next_trial(size);
  return size;
}

static bool try_period(struct extender *extender, uint64_t heaps) {
  struct job_table *table = extender->table;
  const struct store_facts *facts = table->facts;
  struct periodicity found;
  if (facts->period.period || (!facts->dropped_to && heaps <= table->record.period_tried))
    return true;
  if (!extender_seek_period(extender, heaps, &found)) return false;
  if (!found.period) {
    if (!facts->dropped_to) table->record.period_tried = heaps;
    return true;
  }
  writer_claim_period(table->writer, found, facts->dropped_to ? facts->heaps : heaps);
  log_line("%s: period %s from heap %s on, found at %s heaps", table->name,
           count_text(found.period).text, count_text(found.preperiod).text,
           count_text(facts->proved_at).text);
  return job_table_save(table);
}

static bool extend(struct extender *extender, uint64_t heaps) {
  struct check wrong = {0};
  return extender_start(extender, &wrong) &&
         (wrong.heap.known ? check_record(extender->table, &wrong)
                           : extender_extend(extender, heaps));
}

static bool repeat(struct extender *extender, const struct check *failed) {
  return (failed->kind == CHECK_GATE || try_period(extender, failed->heaps)) &&
         check_again(extender->table, failed);
}

/* Damage or a rewind may have left the table too short for the check.  If it still has the heap
 * that was found wrong, only that heap is checked.  Otherwise the table is first extended again. */
static bool repeat_failed_check(struct extender *extender) {
  struct job_table *table = extender->table;
  const struct store_facts *facts = table->facts;
  const struct check *failed = table->record.failed;
  if (!failed) return true;
  if (!check_set_results_aside(table)) return false;
  uint64_t heaps = failed->heaps;
  struct check one_heap = {CHECK_RESUME, LEVEL_FULL, facts->heaps, .heap = failed->heap};
  if (heaps > facts->heaps && failed->heap.known && failed->heap.value < facts->heaps)
    return check_again(table, &one_heap);
  if (heaps > facts->heaps && heaps > extender->job->heaps)
    return fail(table->failure, STATUS_CHECK_FAILED,
                "%s: a check of %s heaps failed, and the table has since lost some of them: %s  "
                "Ask for that many heaps to repeat it, or --rewind to the last check that passed",
                table->name, count_text(heaps).text, failed->message);
  while (facts->heaps < heaps)
    if (!extend(extender, heaps) ||
        (extender_found_cycle(extender) && !try_period(extender, heaps)))
      return false;
  return repeat(extender, failed);
}

/* Stores the tally at each power of two, for `octab table --powers`.  A run pauses at each of them,
 * so this replays heaps only in a table that was made without those tallies. */
static bool keep_powers(struct job_table *table) {
  for (uint64_t heaps = 2 * SEGMENT_HEAPS; heaps <= table->facts->heaps; heaps *= 2)
    if (!writer_keep_tally(table->writer, heaps, table->failure)) return false;
  return true;
}

bool goal_reach(struct extender *extender, struct ending *ending) {
  const struct job *job = extender->job;
  struct job_table *table = extender->table;
  const struct store_facts *facts = table->facts;
  if (!repeat_failed_check(extender)) return false;
  for (;;) {
    if (!try_period(extender, last_trial(facts->heaps, job->heaps))) return false;
    const struct check *owed = record_owed(&table->record);
    if (owed && owed->heaps <= facts->heaps) {
      if (!repeat(extender, owed)) return false;
      continue;
    }
    *ending = proof_ending(facts, job->heaps);
    uint64_t end = least(ending->heaps, owed ? owed->heaps : NO_LIMIT);
    if (!check_gates(table, least(facts->heaps, end)) || !keep_powers(table)) return false;
    if (facts->heaps >= end) break;
    uint64_t next =
        least(rows_next_limit(job->rows, facts->heaps), period_next_trial(facts->heaps));
    if (!extend(extender, least(end, next))) return false;
  }
  return writer_keep_tally(table->writer, ending->heaps, table->failure) &&
         (facts->heaps == facts->saved_heaps || job_table_save(table));
}

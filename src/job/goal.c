#include "job/goal.h"

#include "job/checks.h"
#include "job/extend.h"
#include "job/results.h"
#include "job/save.h"

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

/* The size at which a run from heap 0 would end, so that the results do not depend on the runs
 * before: the target, or the first trial that proves the period. */
static uint64_t goal(const struct run *run, struct periodicity period) {
  if (!period.period) return run->job->heaps;
  return least(run->job->heaps, period_next_trial(proof_size(&run->job->game, period) - 1));
}

uint64_t goal_likely(const struct run *run) {
  if (run->store && run->facts->period.period) return goal(run, run->facts->period);
  struct periodicity published = rows_period(run->job->rows);
  return goal(run, (struct periodicity){least(published.period, STORE_MAX_HEAPS),
                                        least(published.preperiod, STORE_MAX_HEAPS)});
}

/* The last size at which a trial has fallen due: the target, or one of the fixed series. */
static uint64_t last_trial(const struct run *run) {
  if (run->facts->heaps >= run->job->heaps) return run->job->heaps;
  uint64_t size = 0;
  while (period_next_trial(size) <= run->facts->heaps) size = period_next_trial(size);
  return size;
}

static bool try_period(struct run *run, uint64_t heaps) {
  if (run->facts->period.period || heaps <= run->record.period_tried) return true;
  struct periodicity found = {0};
  if (!run_seek_period(run, heaps, &found)) return false;
  if (!found.period) {
    run->record.period_tried = heaps;
    return true;
  }
  store_claim_period(run->store, found, heaps);
  log_line("%s: period %s from heap %s on, proved by %s heaps", run->name,
           count_text(found.period).text, count_text(found.preperiod).text, count_text(heaps).text);
  return run_save(run);
}

/* Damage may have cut the table back to before the check, which does not lift the failure. */
static bool face_failure(struct run *run) {
  const struct check *failed = run->record.failed;
  if (!failed) return true;
  if (!results_remove(run)) return false;
  uint64_t heaps = failed->heaps;
  if (heaps > run->facts->heaps) {
    if (heaps > run->job->heaps)
      return fail(run->failure, STATUS_CHECK_FAILED,
                  "%s: a check of %s heaps failed, and stands though the table has lost some: %s  "
                  "Ask for that many heaps to repeat it, or use --rewind",
                  run->name, count_text(heaps).text, failed->message);
    if (!run_extend(run, heaps)) return false;
  }
  return (failed->kind == CHECK_GATE || try_period(run, heaps)) && check_again(run);
}

bool goal_reach(struct run *run, uint64_t *heaps, bool *proved) {
  const struct store_facts *facts = run->facts;
  if (!face_failure(run)) return false;
  for (;;) {
    if (!try_period(run, last_trial(run))) return false;
    uint64_t end = goal(run, facts->period);
    if (!check_gates(run, least(facts->heaps, end))) return false;
    if (facts->heaps >= end) break;
    uint64_t limit = rows_next_limit(run->job->rows, facts->heaps);
    if (!run_extend(run, least(end, least(limit, period_next_trial(facts->heaps))))) return false;
  }
  *heaps = goal(run, facts->period);
  *proved = facts->period.period && proof_size(&run->job->game, facts->period) <= *heaps;
  return store_keep_tally(run->store, *heaps, run->stop, run->failure) &&
         (facts->heaps == facts->saved_heaps || run_save(run));
}

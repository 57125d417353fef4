#include "job/checker.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/linux.h"
#include "base/progress.h"
#include "base/version.h"
#include "results/folder.h"

/* The least memory that the verifier needs, and the most that it uses beyond two bytes a heap. */
#define VERIFIER_LEAST (UINT64_C(32) << 20)
#define VERIFIER_EXTRA (UINT64_C(128) << 20)

/* How much this process may grow while it waits for the verifier. */
#define WHILE_WAITING (UINT64_C(2) << 20)

/* How long to look for an earlier wrong heap, once a check has failed. */
static const double SEARCH_SECONDS = 30;

struct title {
  char text[96];
};

static struct title title_of(const struct check *check) {
  static const char *const KINDS[] = {[CHECK_GATE] = "gate at",
                                      [CHECK_PERIOD] = "check of the period at",
                                      [CHECK_VERIFY] = "verification of",
                                      [CHECK_RESUME] = "recheck of one of"};
  struct title title;
  (void)snprintf(title.text, sizeof title.text, "%s %s heaps", KINDS[check->kind],
                 count_text(check->heaps).text);
  return title;
}

/* Replaces the table's path by the game's name, since results get published. */
static const char *without_path(struct job_table *table, const char *message) {
  const char *found = strstr(message, table->path);
  if (!found) return message;
  const char *rest = without_path(table, found + strlen(table->path));
  return rest ? pool_print(&table->record.pool, table->failure, "%.*s%s%s", (int)(found - message),
                           message, table->name, rest)
              : NULL;
}

/* The job's `memory` is for both programs together.  Before a gate, the engine frees its share only
 * if the verifier would be short.  Before any other check it always does. */
static uint64_t verifier_memory(struct job_table *table, const struct check *check) {
  uint64_t memory = table->job->memory;
  /* Where the system does not tell the present size, the peak is a bound on it. */
  uint64_t held = process_resident(getpid());
  if (!held) held = process_peak_resident(getpid());
  if (check->kind != CHECK_GATE || held + 2 * check->heaps + VERIFIER_EXTRA > memory)
    table->release(table->engine);
  uint64_t ours = process_resident(getpid()) + WHILE_WAITING;
  return memory > ours + VERIFIER_LEAST ? memory - ours : VERIFIER_LEAST;
}

static bool call_verifier(struct job_table *table, struct check *check,
                          const struct summary *summary, struct stop stop,
                          struct failure *failure) {
  struct verifier verifier = {.table = table->path,
                              .threads = table->job->threads,
                              .memory = verifier_memory(table, check),
                              .peak = table->history.verifier_peak};
  double start = clock_seconds();
  bool made = verifier_call(&verifier, check, summary, &table->record.pool, stop, failure);
  check->seconds = clock_seconds() - start;
  table->history.check_seconds += check->seconds;
  table->history.verifier_peak = verifier.peak;
  table->history.worked = true;
  return made;
}

bool check_set_results_aside(struct job_table *table) {
  return !table->job->results ||
         results_set_aside(table->job->results, table->name, table->stop, table->failure);
}

static bool report_failure(struct job_table *table, const struct check *check) {
  table->record.rewound = (struct maybe){0};
  /* A table keeps its last two saves, and either may be lost, so both must record the failure. */
  for (int saves = 0; saves < 2; saves++)
    if (!job_table_save(table)) log_line("%s: %s", table->name, table->failure->message);
  if (!check_set_results_aside(table)) log_line("%s: %s", table->name, table->failure->message);
  if (check->heap.known)
    log_line("%s: the table cannot be extended; --rewind %" PRIu64 " sets the wrong heaps aside",
             table->name, check->heap.value);
  else
    log_line(
        "%s: the table cannot be extended until this check passes; correct the published figure, "
        "or --rewind to the last check that passed",
        table->name);
  return fail(table->failure, STATUS_CHECK_FAILED, "%s: the %s failed: %s", table->name,
              title_of(check).text, check->message);
}

struct search_limit {
  struct stop stop;
  double deadline;
};

static bool search_is_over(void *context) {
  const struct search_limit *limit = context;
  return stop_asked(limit->stop) || clock_seconds() >= limit->deadline;
}

/* The heap at which a check fails is seldom the first wrong one, and a rewind must go back to that.
 * An imported table that fails a gate is searched too, as it probably has a wrong heap. */
static bool seek_first_wrong_heap(struct job_table *table, struct check *check) {
  uint64_t from = record_recomputed(&table->record);
  uint64_t to = check->heap.known ? check->heap.value : least(table->record.imported, check->heaps);
  if (from >= to || (check->kind == CHECK_VERIFY && check->level == LEVEL_FULL)) return true;
  log_line("%s: a check has failed; seeking the first wrong heap", table->name);
  struct check search = {
      .level = LEVEL_FULL, .heaps = check->heaps, .from = surely(from), .to = surely(to)};
  struct pool *pool = &table->record.pool;
  struct failure ignored;
  struct search_limit limit = {table->stop, clock_seconds() + SEARCH_SECONDS};
  if (!call_verifier(table, &search, NULL, (struct stop){search_is_over, &limit}, &ignored)) {
    log_line(
        "%s: an earlier heap may be wrong; 'octab-verify %s --level full --published none' "
        "names the first",
        table->name, table->path);
  } else if (search.heap.known) {
    check->heap = search.heap;
    check->message = pool_print(pool, table->failure, "%s  The first wrong heap is %s.",
                                check->message, count_text(search.heap.value).text);
  }
  return check->message;
}

bool check_record(struct job_table *table, struct check *check) {
  if (!check->commit || !*check->commit) check->commit = COMMIT;
  check->date = pool_print(&table->record.pool, table->failure, "%s", date_text().text);
  if (!check->date || (!check->passed && !seek_first_wrong_heap(table, check)) ||
      !record_add_check(&table->record, check, table->failure))
    return false;
  table->history.worked = true;
  if (!check->passed) return report_failure(table, check);
  /* If the table had failed, this check was the repeat, so its pass clears the failure. */
  table->record.failed = NULL;
  log_line("%s: %s passed: %s", table->name, title_of(check).text, check->message);
  return job_table_save(table);
}

/* A pass counts only if the verifier's digest is ours.  They are not compared at a size within the
 * inherited heaps, where neither program has a digest. */
static bool accept_verdict(struct job_table *table, struct check *check) {
  char digest[HASH_TEXT_SIZE];
  bool compared = check->passed && store_digest_is_quick(table->store, check->heaps);
  if (compared && !store_digest(table->store, check->heaps, digest, table->failure)) return false;
  if (compared && strcmp(check->digest, digest) != 0)
    return fail(table->failure, STATUS_RESOURCES,
                "the verifier passed a table with digest '%s', but ours has %s", check->digest,
                digest);
  for (size_t i = 0; i < check->notes.count; i++) {
    check->notes.text[i] = without_path(table, check->notes.text[i]);
    if (!check->notes.text[i]) return false;
  }
  check->message = without_path(table, check->message);
  return check->message;
}

/* The verifier compares `summary` too, unless that is NULL. */
static bool make_check(struct job_table *table, struct check *check,
                       const struct summary *summary) {
  if (!writer_keep_tally(table->writer, check->heaps, table->failure) || !job_table_save(table))
    return false;
  if (stop_asked(table->stop)) return fail(table->failure, STATUS_STOPPED, "stopped");
  if (check->level != LEVEL_INVARIANTS)
    log_line("%s: verifying %s heaps at level %s", table->name, count_text(check->heaps).text,
             LEVEL_NAMES[check->level]);
  if (call_verifier(table, check, summary, table->stop, table->failure) &&
      accept_verdict(table, check))
    return check_record(table, check);
  struct failure cause = *table->failure;
  return fail(table->failure, cause.status, "%s: the %s could not be made: %s", table->name,
              title_of(check).text, cause.message);
}

/* Adds the published rows that the check is to compare.  A cousin's row is compared only at its own
 * gate, or with the period.  In a later check it could change the class, or which heaps are new. */
static bool gather_rows(struct job_table *table, struct check *check, bool period_proved) {
  for (size_t i = 0; i < table->job->rows.count; i++) {
    const struct row *row = &table->job->rows.row[i];
    bool its_turn = check->kind == CHECK_GATE ? row->heaps == check->heaps
                                              : check->kind == CHECK_PERIOD && !row->heaps;
    bool measured = check->level == LEVEL_FULL && row->heaps == check->heaps;
    if (row_applies(row, check->heaps, period_proved) && (measured || row_has_gate(row)) &&
        (!*row->cousin || its_turn) &&
        !rows_insert(&check->published, row, &table->record.pool, table->failure))
      return false;
  }
  return true;
}

bool check_gates(struct job_table *table, uint64_t heaps) {
  const struct published_rows rows = table->job->rows;
  for (size_t i = 0; i < rows.count && row_limit(&rows.row[i]) <= heaps; i++) {
    const struct row *row = &rows.row[i];
    struct check gate = {.kind = CHECK_GATE, .level = LEVEL_INVARIANTS, .heaps = row->heaps};
    /* Only level full measures a depth.  At the job's target, the last check of the run does it. */
    if (row->depth.known && table->job->verify == LEVEL_FULL && gate.heaps < table->job->heaps)
      gate.level = LEVEL_FULL;
    bool needed = gate.level == LEVEL_FULL
                      ? !record_matched_depth(&table->record, row)
                      : row_has_gate(row) && !record_matched(&table->record, row);
    if (needed && !(gather_rows(table, &gate, false) && make_check(table, &gate, NULL)))
      return false;
  }
  return true;
}

/* Whether an earlier check makes this one needless.  It must have had the same rows, since they
 * decide which heaps are new and which are rare. */
static bool is_recorded(struct job_table *table, const struct check *check, bool periodic) {
  for (size_t i = 0; i < table->record.checks; i++) {
    const struct check *made = &table->record.check[i];
    if (made->passed && made->kind == check->kind && made->heaps == check->heaps &&
        made->level >= check->level && rows_equal(made->published, check->published) &&
        (!periodic || (check->level == LEVEL_FULL ? made->established.proved
                                                  : made->established.period.period != 0)))
      return true;
  }
  return false;
}

static bool check_once(struct job_table *table, struct check check, bool periodic,
                       const struct summary *summary) {
  return gather_rows(table, &check, periodic) &&
         (is_recorded(table, &check, periodic) || make_check(table, &check, summary));
}

bool check_period(struct job_table *table, uint64_t heaps) {
  struct check check = {.kind = CHECK_PERIOD, .level = LEVEL_INVARIANTS, .heaps = heaps};
  bool wanted = rows_period(table->job->rows).period || table->job->verify != LEVEL_NONE;
  return !wanted || check_once(table, check, true, NULL);
}

bool check_end(struct job_table *table, const struct summary *summary) {
  bool periodic = summary->figure[FIGURE_PERIOD].known;
  enum level level = periodic && !table->job->verify_given ? LEVEL_FULL : table->job->verify;
  struct check check = {.kind = CHECK_VERIFY, .level = level, .heaps = summary->heaps};
  return level == LEVEL_NONE || check_once(table, check, periodic, summary);
}

/* Takes from `newer` each figure that both give.  True if it gives all that `row` does. */
static bool correct(struct row *row, const struct row *newer) {
  bool covers = (!*row->digest || *newer->digest) && (!row->depth.known || newer->depth.known) &&
                (!row->histogram.given || newer->histogram.given) &&
                (!row->rare_heaps.given || newer->rare_heaps.given);
  for (enum figure i = 0; i < FIGURE_COUNT; i++) {
    covers &= !row->figure[i].known || newer->figure[i].known;
    if (row->figure[i].known && newer->figure[i].known) row->figure[i] = newer->figure[i];
  }
  row->not_least = newer->not_least;
  if (row->depth.known && newer->depth.known) row->depth = newer->depth;
  if (*row->digest && *newer->digest) memcpy(row->digest, newer->digest, sizeof row->digest);
  if (row->histogram.given && newer->histogram.given) row->histogram = newer->histogram;
  if (row->rare_heaps.given && newer->rare_heaps.given) row->rare_heaps = newer->rare_heaps;
  return covers;
}

/* Adds a row of a failed check to its repeat, with the figures that the job now gives for it.  One
 * that the job leaves out is compared again, so that leaving it out does not clear the failure. */
static bool add_corrected_row(struct job_table *table, struct check *check, const char *why,
                              struct row row) {
  struct pool *pool = &table->record.pool;
  bool matched = record_matched(&table->record, &row), replaced = false;
  for (size_t i = 0; i < table->job->rows.count; i++) {
    const struct row *newer = &table->job->rows.row[i];
    if (newer->heaps != row.heaps || (*newer->cousin && check->kind == CHECK_VERIFY)) continue;
    replaced |= correct(&row, newer);
    if (!rows_insert(&check->published, newer, pool, table->failure)) return false;
  }
  if (replaced) return true;
  struct list *lists[] = {&row.histogram, &row.rare_heaps};
  for (int i = 0; i < 2; i++) {
    if (!lists[i]->given || lists[i]->item) continue;
    /* The record does not keep the items of a list, so it cannot be compared again. */
    if (!matched)
      return fail(table->failure, STATUS_CHECK_FAILED,
                  "%s: the %s failed, and stands until its %s is given again under published: %s",
                  table->name, title_of(check).text, i ? "list of rare heaps" : "histogram", why);
    *lists[i] = (struct list){0};
  }
  return !row_has_figure(&row) || rows_insert(&check->published, &row, pool, table->failure);
}

bool check_again(struct job_table *table, const struct check *failed) {
  struct check check = {
      .kind = failed->kind, .level = failed->level, .heaps = failed->heaps, .seed = failed->seed};
  if (check.kind == CHECK_RESUME) {
    check.from = surely(failed->heap.value);
    check.to = surely(failed->heap.value + 1);
  }
  /* The new heaps may not have the period that the old ones seemed to. */
  struct ending latest = proof_ending(table->facts, STORE_MAX_HEAPS);
  bool periodic = proof_ending(table->facts, check.heaps).periodic ||
                  (latest.periodic && latest.heaps <= check.heaps);
  for (size_t i = 0; i < failed->published.count; i++) {
    const struct row *row = &failed->published.row[i];
    if (row_applies(row, check.heaps, periodic) &&
        !add_corrected_row(table, &check, failed->message, *row))
      return false;
  }
  log_line("%s: repeating the %s, which failed", table->name, title_of(&check).text);
  return make_check(table, &check, NULL);
}

/* Decides which checks a table still needs, has the verifier make them, and records the verdicts.
 */
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/quantity.h"
#include "job/catalogue.h"
#include "job/json.h"
#include "job/record.h"
#include "job/run.h"

/* The least that the verifier works in, and what it can use on top of two bytes a heap. */
#define VERIFIER_LEAST (UINT64_C(32) << 20)
#define VERIFIER_EXTRA (UINT64_C(128) << 20)

static json_t *new_check(const char *kind, enum level level, uint64_t heaps, json_t *rows) {
  return json_pack("{ss ss so so}", "check", kind, "level", LEVEL_NAMES[level], "heaps",
                   count_json(heaps), "published", rows);
}

struct title {
  char text[96];
};

static struct title title_of(const json_t *check) {
  struct title title;
  const char *kind = text_is(check, "check", "gate")     ? "gate at"
                     : text_is(check, "check", "period") ? "check of the period at"
                     : text_is(check, "check", "resume") ? "recheck of one of"
                                                         : "verification of";
  (void)snprintf(title.text, sizeof title.text, "%s %s heaps", kind,
                 count_text(get_count(check, "heaps")).text);
  return title;
}

/* Results get published, so they name the table and not where it lies. */
static json_t *without_path(const struct run *run, const char *message) {
  const char *found = strstr(message, run->table);
  if (!found) return json_string(message);
  json_auto_t *rest = without_path(run, found + strlen(run->table));
  return json_sprintf("%.*s%s%s", (int)(found - message), message, run->name,
                      json_string_value(rest));
}

bool check_record(struct run *run, json_t *check) {
  json_object_set_new(check, "date", json_string(date_text().text));
  record_add_check(run->record, check);
  run->worked = true;
  if (text_is(check, "result", "passed")) {
    log_line("%s: %s passed: %s", run->name, title_of(check).text, get_text(check, "message"));
    return run_save(run);
  }
  if (!run_save(run)) log_line("%s: %s", run->name, run->failure->message);
  if (!results_remove(run)) log_line("%s: %s", run->name, run->failure->message);
  char heap[24] = "HEAP";
  if (json_is_integer(json_object_get(check, "heap")))
    (void)snprintf(heap, sizeof heap, "%" PRIu64, get_count(check, "heap"));
  log_line(
      "%s: nothing is extended until this check passes, or --rewind %s sets the later heaps aside",
      run->name, heap);
  return fail(run->failure, STATUS_CHECK_FAILED, "%s: the %s failed: %s", run->name,
              title_of(check).text, get_text(check, "message"));
}

/* `memory` is for both programs, so the kernel lets go if the verifier would be short; and after
 * the last heap in any case, as the verifier may load a table of its own. */
static uint64_t make_room(struct run *run, const json_t *check) {
  uint64_t memory = run->job->memory;
  if (!text_is(check, "check", "gate") ||
      machine_resident(getpid()) + 2 * get_count(check, "heaps") + VERIFIER_EXTRA > memory) {
    if (run->kernel) kernel_release(run->kernel);
    (void)malloc_trim(0);
  }
  uint64_t ours = machine_resident(getpid());
  return memory > ours + VERIFIER_LEAST ? memory - ours : VERIFIER_LEAST;
}

/* A pass counts only if it is of our values. */
static bool adopt(struct run *run, json_t *check, const json_t *verdict) {
  char digest[HASH_TEXT_SIZE];
  if (!store_digest(run->store, get_count(check, "heaps"), digest, run->failure)) return false;
  if (text_is(verdict, "result", "passed") && !text_is(verdict, "digest", digest))
    return fail(run->failure, STATUS_RESOURCES,
                "the verifier passed a table with digest '%.32s', but ours has %s",
                get_text(verdict, "digest"), digest);
  static const char *const KEYS[] = {"result", "digest",       "from",    "to",
                                     "heap",   "rare_checked", "sampled", "seed"};
  for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
    json_object_set(check, KEYS[i], json_object_get(verdict, KEYS[i]));
  const json_t *said = json_object_get(verdict, "notes");
  json_t *notes = json_array();
  for (size_t i = 0; i < json_array_size(said); i++)
    if (json_is_string(json_array_get(said, i)))
      json_array_append_new(notes, without_path(run, json_string_value(json_array_get(said, i))));
  json_object_set_new(check, "notes", notes);
  json_object_set_new(check, "message", without_path(run, get_text(verdict, "message")));
  return true;
}

static bool make_check(struct run *run, json_t *check) {
  uint64_t heaps = get_count(check, "heaps");
  if (!store_keep_tally(run->store, heaps, run->stop, run->failure) || !run_save(run)) return false;
  if (stop_asked(run->stop)) return fail(run->failure, STATUS_STOPPED, "stopped");
  if (!text_is(check, "level", "invariants"))
    log_line("%s: verifying %s heaps at level %s", run->name, count_text(heaps).text,
             get_text(check, "level"));
  run->verifier.memory = make_room(run, check);
  run->worked = true;
  double start = clock_seconds();
  json_auto_t *verdict = verifier_call(&run->verifier, check, run->stop, run->failure);
  double seconds = clock_seconds() - start;
  run->check_seconds += seconds;
  if (!verdict || !adopt(run, check, verdict)) {
    struct failure cause = *run->failure;
    return fail(run->failure, cause.status, "%s: the %s could not be made: %s", run->name,
                title_of(check).text, cause.message);
  }
  json_object_set_new(check, "seconds", seconds_json(seconds));
  /* While a failure stands, the only check made is that one. */
  record_mend(run->record);
  if (run->kernel)
    run->progress = progress_start(run->name, "heaps", run->facts->heaps, run->job->heaps);
  return check_record(run, json_incref(check));
}

static bool has_row(const json_t *rows, const json_t *row) {
  for (size_t i = 0; i < json_array_size(rows); i++)
    if (json_equal(json_array_get(rows, i), row)) return true;
  return false;
}

bool check_gates(struct run *run, uint64_t heaps) {
  const json_t *rows = run->job->rows;
  for (size_t i = 0; i < json_array_size(rows); i++) {
    uint64_t limit = row_limit(json_array_get(rows, i));
    if (limit > heaps) break;
    json_auto_t *matched = record_rows(run->record);
    if (has_row(matched, json_array_get(rows, i))) continue;
    json_auto_t *gate = new_check("gate", LEVEL_INVARIANTS, limit, rows_within(rows, limit, false));
    if (!make_check(run, gate)) return false;
  }
  return true;
}

static bool level_covers(const json_t *made, const json_t *wanted) {
  for (enum level level = LEVEL_FULL; level > LEVEL_NONE; level--) {
    if (text_is(made, "level", LEVEL_NAMES[level])) return true;
    if (text_is(wanted, "level", LEVEL_NAMES[level])) break;
  }
  return false;
}

/* The rows must be the same, since they decide which heaps are new and which are rare. */
static bool make_check_once(struct run *run, json_t *check) {
  const json_t *checks = record_checks(run->record);
  for (size_t i = 0; i < json_array_size(checks); i++) {
    const json_t *made = json_array_get(checks, i);
    if (text_is(made, "result", "passed") && text_is(made, "check", get_text(check, "check")) &&
        get_count(made, "heaps") == get_count(check, "heaps") && level_covers(made, check) &&
        json_equal(json_object_get(made, "published"), json_object_get(check, "published")))
      return true;
  }
  return make_check(run, check);
}

bool check_period(struct run *run, uint64_t heaps) {
  json_t *rows = rows_within(run->job->rows, heaps, true);
  bool published = json_object_get(json_array_get(rows, json_array_size(rows) - 1), "period");
  json_auto_t *check = new_check("period", LEVEL_INVARIANTS, heaps, rows);
  return (!published && run->job->verify == LEVEL_NONE) || make_check_once(run, check);
}

bool check_end(struct run *run, uint64_t heaps, bool period_proved) {
  if (run->job->verify == LEVEL_NONE) return true;
  json_auto_t *check = new_check("verify", run->job->verify, heaps,
                                 rows_within(run->job->rows, heaps, period_proved));
  return make_check_once(run, check);
}

/* A wrong figure is mended by giving the right one for its limit, not by leaving the row out. */
static json_t *mended_rows(const json_t *old, const json_t *in_force) {
  json_t *rows = json_array();
  for (size_t i = 0; i < json_array_size(old); i++) {
    bool replaced = false;
    for (size_t j = 0; j < json_array_size(in_force); j++)
      if (row_limit(json_array_get(in_force, j)) == row_limit(json_array_get(old, i))) {
        rows_insert(rows, json_array_get(in_force, j));
        replaced = true;
      }
    if (!replaced) rows_insert(rows, json_array_get(old, i));
  }
  return rows;
}

bool check_again(struct run *run) {
  const json_t *failed = record_failure(run->record);
  if (!failed) return true;
  if (!results_remove(run)) return false;
  log_line("%s: repeating the %s, which failed", run->name, title_of(failed).text);
  json_auto_t *check =
      json_pack("{ss ss so so}", "check", get_text(failed, "check"), "level",
                get_text(failed, "level"), "heaps", count_json(get_count(failed, "heaps")),
                "published", mended_rows(json_object_get(failed, "published"), run->job->rows));
  json_object_set(check, "seed", json_object_get(failed, "seed"));
  if (text_is(failed, "check", "resume")) {
    set_count(check, "from", get_count(failed, "heap"));
    set_count(check, "to", get_count(failed, "heap") + 1);
  }
  return make_check(run, check);
}

#include "report/subject.h"

#include <stdio.h>
#include <unistd.h>

#include "job/json.h"
#include "job/record_json.h"
#include "job/summary_json.h"
#include "store/durable.h"

static const struct row *last_row(struct row_set rows) {
  return rows.count ? &rows.row[rows.count - 1] : NULL;
}

static bool find_rows(struct subject *subject, const struct catalogue *catalogue,
                      struct failure *failure) {
  struct record *record = &subject->record;
  struct row_set shipped;
  if (!record_rows(record, &subject->rows, failure) ||
      !catalogue_rows(catalogue, &subject->facts.game, false, &shipped, failure))
    return false;
  for (size_t i = 0; record->failed && i < record->failed->published.count; i++)
    if (!rows_insert(&subject->rows, &record->failed->published.row[i], &record->pool, failure))
      return false;
  const struct row *furthest = last_row(shipped), *compared = last_row(subject->rows);
  if (furthest && (!compared || row_limit(compared) < row_limit(furthest)))
    subject->uncompared = furthest;
  return true;
}

static bool load_runs(struct subject *subject, const char *results, struct failure *failure) {
  json_auto_t *path = json_sprintf("%s/%s/checks.json", results, subject->facts.game.name);
  json_auto_t *checks = path ? json_load_file(json_string_value(path), 0, NULL) : NULL;
  return text_is(checks, "digest", subject->summary.digest)
             ? record_from_json(checks, &subject->runs, failure)
             : record_load(subject->store, &subject->runs, failure);
}

static bool open_table(struct subject *subject, const char *folder, const char *results,
                       struct failure *failure) {
  subject->store = store_open(folder, failure);
  if (!subject->store) return false;
  subject->facts = *store_facts(subject->store);
  return record_load(subject->store, &subject->record, failure) &&
         summary_of_table(subject->store, &subject->record, &subject->summary, failure) &&
         load_runs(subject, results, failure);
}

static json_t *load_result(const char *folder, const char *name, struct failure *failure) {
  char path[PATH_MAX];
  if (!path_join(path, folder, name, failure)) return NULL;
  json_error_t error;
  json_auto_t *result = json_load_file(path, 0, &error);
  if (get_count(result, "schema") == 1) return json_incref(result);
  failure_set(failure, STATUS_USAGE, "%s is not as a run of this octab writes it: %s", path,
              result ? "its schema is not 1" : error.text);
  return NULL;
}

static bool open_results(struct subject *subject, const char *folder, struct failure *failure) {
  json_auto_t *summary = load_result(folder, "summary.json", failure);
  json_auto_t *checks = summary ? load_result(folder, "checks.json", failure) : NULL;
  if (!checks) return false;
  static const char *const shared[] = {"game", "heaps", "digest"};
  for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
    if (!json_equal(json_object_get(summary, shared[i]), json_object_get(checks, shared[i])))
      return fail(failure, STATUS_USAGE, "%s: summary.json and checks.json differ in \"%s\"",
                  folder, shared[i]);
  if (!summary_from_json(summary, &subject->summary, failure)) return false;
  subject->facts = (struct store_facts){
      .folder = folder, .game = subject->summary.game, .heaps = subject->summary.heaps};
  return record_from_json(checks, &subject->record, failure) &&
         record_from_json(checks, &subject->runs, failure);
}

static bool has_only_results(const char *folder) {
  char path[PATH_MAX];
  struct failure unused;
  return !store_exists(folder) && path_join(path, folder, "summary.json", &unused) &&
         access(path, F_OK) == 0;
}

bool subject_open(struct subject *subject, const char *folder, const char *results,
                  const struct catalogue *catalogue, struct failure *failure) {
  *subject = (struct subject){0};
  return (has_only_results(folder) ? open_results(subject, folder, failure)
                                   : open_table(subject, folder, results, failure)) &&
         find_rows(subject, catalogue, failure);
}

void subject_close(struct subject *subject) {
  record_free(&subject->record);
  record_free(&subject->runs);
  store_close(subject->store);
}

uint64_t subject_old_limit(const struct subject *subject) {
  return subject->summary.extension.from;
}

const struct row *subject_furthest_row(const struct subject *subject) {
  return subject->uncompared ? subject->uncompared : last_row(subject->rows);
}

bool subject_is_sparse(const struct subject *subject) {
  return subject->summary.figure[FIGURE_RARE_COUNT].value <= subject->facts.heaps / 10;
}

const struct check *subject_verification(const struct subject *subject) {
  for (size_t i = subject->record.checks; i-- > 0;) {
    const struct check *check = &subject->record.check[i];
    if (check->kind == CHECK_VERIFY && check->passed && check->heaps == subject->facts.heaps)
      return check;
  }
  return NULL;
}

struct spelled limit_text(uint64_t heaps) {
  if (heaps < 1 << 16 || heaps & (heaps - 1)) return count_text(heaps);
  struct spelled spelled;
  snprintf(spelled.text, sizeof spelled.text, "2^%d", __builtin_ctzll(heaps));
  return spelled;
}

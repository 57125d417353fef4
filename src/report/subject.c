#include "report/subject.h"

#include <stdio.h>
#include <unistd.h>

#include "job/catalogue.h"
#include "job/json.h"
#include "job/record.h"
#include "job/summary.h"
#include "store/durable.h"

static json_t *compared_rows(const json_t *record) {
  json_t *rows = record_rows(record);
  const json_t *unmatched = json_object_get(record_failure(record), "published");
  for (size_t i = 0; i < json_array_size(unmatched); i++)
    rows_insert(rows, json_array_get(unmatched, i));
  return rows;
}

static json_t *furthest_uncompared(const struct subject *subject, const json_t *catalogue) {
  json_auto_t *shipped = catalogue_rows(catalogue, &subject->facts.game);
  json_t *furthest = json_array_get(shipped, json_array_size(shipped) - 1);
  const json_t *compared = json_array_get(subject->rows, json_array_size(subject->rows) - 1);
  if (!furthest || (compared && row_limit(compared) >= row_limit(furthest))) return NULL;
  return json_incref(furthest);
}

static json_t *runs_of(const struct subject *subject, const char *results) {
  json_auto_t *path = json_sprintf("%s/%s/checks.json", results, subject->facts.game.name);
  json_auto_t *checks = path ? json_load_file(json_string_value(path), 0, NULL) : NULL;
  bool same_table = text_is(checks, "digest", get_text(subject->summary, "digest"));
  return json_incref(json_object_get(same_table ? checks : subject->record, "runs"));
}

static bool open_table(struct subject *subject, const char *folder, const char *results,
                       struct failure *failure) {
  subject->store = store_open(folder, failure);
  if (!subject->store) return false;
  subject->facts = *store_facts(subject->store);
  subject->record = json_incref(record_of(subject->store));
  subject->summary = summary_of_table(subject->store, failure);
  if (subject->summary) subject->runs = runs_of(subject, results);
  return subject->summary;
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
  subject->summary = load_result(folder, "summary.json", failure);
  if (subject->summary) subject->record = load_result(folder, "checks.json", failure);
  if (!subject->record) return false;
  static const char *const shared[] = {"game", "heaps", "digest"};
  for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
    if (!json_equal(json_object_get(subject->summary, shared[i]),
                    json_object_get(subject->record, shared[i])))
      return fail(failure, STATUS_USAGE, "%s: summary.json and checks.json differ in \"%s\"",
                  folder, shared[i]);
  subject->facts =
      (struct store_facts){.folder = folder, .heaps = get_count(subject->summary, "heaps")};
  subject->runs = json_incref(json_object_get(subject->record, "runs"));
  return game_parse(get_text(subject->summary, "game"), &subject->facts.game, failure);
}

static bool has_only_results(const char *folder) {
  char path[PATH_MAX];
  struct failure unused;
  return !store_exists(folder) && path_join(path, folder, "summary.json", &unused) &&
         access(path, F_OK) == 0;
}

bool subject_open(struct subject *subject, const char *folder, const char *results,
                  const json_t *catalogue, struct failure *failure) {
  *subject = (struct subject){0};
  if (!(has_only_results(folder) ? open_results(subject, folder, failure)
                                 : open_table(subject, folder, results, failure)))
    return false;
  subject->rows = compared_rows(subject->record);
  subject->uncompared = furthest_uncompared(subject, catalogue);
  return true;
}

void subject_close(struct subject *subject) {
  json_decref(subject->record);
  json_decref(subject->summary);
  json_decref(subject->rows);
  json_decref(subject->uncompared);
  json_decref(subject->runs);
  store_close(subject->store);
}

uint64_t subject_old_limit(const struct subject *subject) {
  return get_count(json_object_get(subject->summary, "extension"), "from");
}

const json_t *subject_furthest_row(const struct subject *subject) {
  if (subject->uncompared) return subject->uncompared;
  return json_array_get(subject->rows, json_array_size(subject->rows) - 1);
}

bool subject_is_sparse(const struct subject *subject) {
  return get_count(subject->summary, "rare_count") <= subject->facts.heaps / 10;
}

const json_t *subject_verification(const struct subject *subject) {
  const json_t *checks = record_checks(subject->record);
  for (size_t i = json_array_size(checks); i-- > 0;) {
    const json_t *check = json_array_get(checks, i);
    if (text_is(check, "check", "verify") && text_is(check, "result", "passed") &&
        get_count(check, "heaps") == subject->facts.heaps)
      return check;
  }
  return NULL;
}

struct spelled subject_time(const struct subject *subject, size_t from, size_t to,
                            const char *key) {
  double seconds = 0;
  for (size_t i = from; i < to; i++)
    seconds += json_number_value(json_object_get(json_array_get(subject->runs, i), key));
  return duration_text(seconds);
}

struct spelled subject_memory(const struct subject *subject, size_t from, size_t to) {
  uint64_t peak = 0;
  for (size_t i = from; i < to; i++) {
    uint64_t memory = get_count(json_array_get(subject->runs, i), "peak_memory");
    if (memory > peak) peak = memory;
  }
  return size_text(peak);
}

struct spelled limit_text(uint64_t heaps) {
  if (heaps < 1 << 16 || heaps & (heaps - 1)) return count_text(heaps);
  struct spelled spelled;
  snprintf(spelled.text, sizeof spelled.text, "2^%d", __builtin_ctzll(heaps));
  return spelled;
}

struct spelled figure_text(const json_t *object, const char *key) {
  const json_t *figure = json_object_get(object, key);
  if (json_is_integer(figure)) return count_text(get_count(object, key));
  struct spelled spelled;
  snprintf(spelled.text, sizeof spelled.text, "%s",
           json_is_string(figure) ? json_string_value(figure) : "–");
  return spelled;
}

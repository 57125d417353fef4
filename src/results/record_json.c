#include "results/record_json.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/durable.h"
#include "base/json.h"
#include "results/claims.h"
#include "results/history.h"

/* Writing */

static void set_text(json_t *object, const char *key, const char *text) {
  if (*text) json_object_set_new(object, key, json_string(text));
}

static void set_list(json_t *object, const char *key, const struct list *list, bool with_items) {
  if (list->given && with_items) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
      json_array_append_new(array, count_json(list->item[i]));
    json_object_set_new(object, key, array);
  } else if (list->given) {
    json_object_set_new(object, key,
                        json_pack("{so so ss}", "count", count_json(list->count), "last",
                                  count_json(list->last), "hash", list->hash));
  }
}

json_t *row_json(const struct row *row, bool with_items) {
  json_t *json = json_pack("{ss}", "game", row->game);
  if (row->heaps) set_count(json, "heaps", row->heaps);
  figures_to_json(row->figure, false, json);
  if (row->depth.known) set_count(json, "depth", row->depth.value);
  set_text(json, "digest", row->digest);
  set_list(json, "histogram", &row->histogram, with_items);
  set_list(json, "rare_heaps", &row->rare_heaps, with_items);
  set_text(json, "source", row->source);
  set_text(json, "credit", row->credit);
  set_text(json, "cousin", row->cousin);
  if (row->second_hand) json_object_set_new(json, "second_hand", json_true());
  if (row->not_least) json_object_set_new(json, "least", json_false());
  return json;
}

static json_t *texts_json(struct texts texts) {
  json_t *array = json_array();
  for (size_t i = 0; i < texts.count; i++) json_array_append_new(array, json_string(texts.text[i]));
  return array;
}

json_t *check_json(const struct check *check) {
  json_t *rows = json_array();
  for (size_t i = 0; i < check->published.count; i++)
    json_array_append_new(rows, row_json(&check->published.row[i], false));
  // clang-format off
  return json_pack("{ss ss so so ss so* so* so so so so so so so so* so ss so ss so}",
      "check", CHECK_NAMES[check->kind],
      "level", LEVEL_NAMES[check->level],
      "heaps", count_json(check->heaps),
      "published", rows,
      "result", check->passed ? "passed" : "failed",
      "owed", check->owed ? json_true() : NULL,
      "established", check->established.json ? json_loads(check->established.json, 0, NULL) : NULL,
      "digest", text_or_null(check->digest),
      "from", maybe_json(check->from),
      "to", maybe_json(check->to),
      "heap", maybe_json(check->heap),
      "rare_checked", maybe_json(check->rare_checked),
      "sampled", maybe_json(check->sampled),
      "seed", maybe_json(check->seed),
      "depth", check->depth.known ? maybe_json(check->depth) : NULL,
      "notes", texts_json(check->notes),
      "message", check->message,
      "seconds", seconds_json(check->seconds),
      "date", check->date,
      "commit", text_or_null(check->commit));
  // clang-format on
}

/* A `value` of NULL removes the key. */
static void set_or_remove(json_t *json, const char *key, json_t *value) {
  (void)json_object_del(json, key);
  if (value) json_object_set_new(json, key, value);
}

static json_t *inherited_json(const struct inherited *from) {
  return json_pack("{so ss ss so so}", "heaps", count_json(from->heaps), "digest", from->digest,
                   "level", LEVEL_NAMES[from->level], "date", text_or_null(from->date), "commit",
                   text_or_null(from->commit));
}

/* The keys that a table's record and checks.json both have. */
static void set_shared(json_t *json, const struct record *record, bool inherited) {
  json_t *checks = json_array();
  for (size_t i = 0; i < record->checks; i++)
    json_array_append_new(checks, check_json(&record->check[i]));
  set_or_remove(json, "inherited", inherited ? inherited_json(&record->inherited) : NULL);
  set_or_remove(json, "imported", record->imported ? count_json(record->imported) : NULL);
  json_object_set_new(json, "checks", checks);
  json_object_set_new(json, "runs", record->runs ? json_copy(record->runs) : json_array());
}

void record_to_json(const struct record *record, json_t *json) {
  set_shared(json, record, record->inherited.heaps);
  set_count(json, "period_tried", record->period_tried);
  set_or_remove(json, "rewound", record->rewound.known ? maybe_json(record->rewound) : NULL);
  set_or_remove(json, "failed", record->failed ? check_json(record->failed) : NULL);
}

json_t *record_report(const struct record *record, const struct summary *summary,
                      const json_t *present) {
  struct claims claims = claims_of(record, summary);
  /* `unverified` is left out rather than false, so that grep finds only unverified tables. */
  json_t *report = json_pack("{si ss so ss so*}", "schema", 1, "game", summary->game.name, "heaps",
                             count_json(summary->heaps), "digest", summary->digest, "unverified",
                             claims.imported ? json_true() : NULL);
  json_object_update_new(report,
                         history_total(record->runs, 0, json_array_size(record->runs), present));
  (void)json_object_del(report, "from");
  (void)json_object_del(report, "to");
  set_shared(report, record, claims.inherited);
  return report;
}

/* Reading.  A failed allocation only sets `failed`, which the caller checks once, at the end. */

struct reading {
  struct pool *pool;
  struct failure *failure;
  bool failed;
};

static const char *keep_text(struct reading *reading, const json_t *object, const char *key) {
  const char *text = pool_print(reading->pool, reading->failure, "%s", get_text(object, key));
  reading->failed |= !text;
  return text ? text : "";
}

static struct texts keep_texts(struct reading *reading, const json_t *object, const char *key) {
  struct texts texts = {0};
  const json_t *array = json_object_get(object, key);
  for (size_t i = 0; i < json_array_size(array); i++) {
    const char *text = json_string_value(json_array_get(array, i));
    if (text) reading->failed |= !texts_add(&texts, text, reading->pool, reading->failure);
  }
  return texts;
}

static unsigned get_choice(const json_t *object, const char *key, const char *const *names) {
  for (unsigned i = 0; names[i]; i++)
    if (text_is(object, key, names[i])) return i;
  return 0;
}

static struct list get_list(const json_t *object, const char *key) {
  const json_t *json = json_object_get(object, key);
  struct list list = {
      .given = json, .count = get_count(json, "count"), .last = get_count(json, "last")};
  copy_text(json, "hash", list.hash, sizeof list.hash);
  return list;
}

static struct row read_row(struct reading *reading, const json_t *json) {
  struct row row = {.game = keep_text(reading, json, "game"),
                    .source = keep_text(reading, json, "source"),
                    .credit = keep_text(reading, json, "credit"),
                    .cousin = keep_text(reading, json, "cousin"),
                    .second_hand = json_is_true(json_object_get(json, "second_hand")),
                    .not_least = json_is_false(json_object_get(json, "least")),
                    .heaps = get_count(json, "heaps"),
                    .depth = get_maybe(json, "depth"),
                    .histogram = get_list(json, "histogram"),
                    .rare_heaps = get_list(json, "rare_heaps")};
  figures_from_json(json, row.figure);
  copy_text(json, "digest", row.digest, sizeof row.digest);
  return row;
}

static struct established read_established(struct reading *reading, const json_t *json) {
  const json_t *range = json_object_get(json, "recomputed"),
               *period = json_object_get(json, "period");
  size_t size = json_dumpb(json, NULL, 0, JSON_COMPACT);
  char *text = pool_take(reading->pool, size + 1, reading->failure);
  reading->failed |= !text || !json_dumpb(json, text, size, JSON_COMPACT);
  return (struct established){text,
                              get_count(range, "from"),
                              get_count(range, "to"),
                              get_count(json, "from_receipts"),
                              {get_count(period, "period"), get_count(period, "preperiod")},
                              get_maybe(json, "depth"),
                              text_is(period, "criterion", "window"),
                              json_is_true(json_object_get(period, "proved"))};
}

/* A verdict of version 0.1 has no key `established`.  It gave its range, and a note if it examined
 * a period.  Tables and results of that version would otherwise lose their level. */
static struct established established_by_notes(const struct check *check) {
  struct established known = {0};
  if (check->level == LEVEL_FULL) {
    known.from = check->from.value;
    known.to = check->to.value;
    if (!known.from && known.to == check->heaps) known.depth = check->depth;
  }
  for (size_t i = 0; i < check->notes.count; i++) {
    char *at = (char *)check->notes.text[i];
    if (strncmp(at, "Period ", strlen("Period ")) != 0) continue;
    known.period.period = strtoull(at + strlen("Period "), &at, 10);
    known.period.preperiod = strtoull(at + strcspn(at, "0123456789"), &at, 10);
    known.by_window = !strstr(at, "Guy and Smith");
    known.proved = !known.from && known.to == check->heaps && strstr(at, " are the least, and ");
  }
  return known;
}

static void read_outcome(struct reading *reading, const json_t *json, struct check *check) {
  check->passed = text_is(json, "result", "passed");
  check->message = keep_text(reading, json, "message");
  check->notes = keep_texts(reading, json, "notes");
  copy_text(json, "digest", check->digest, sizeof check->digest);
  check->from = get_maybe(json, "from");
  check->to = get_maybe(json, "to");
  check->seed = get_maybe(json, "seed");
  check->heap = get_maybe(json, "heap");
  check->rare_checked = get_maybe(json, "rare_checked");
  check->sampled = get_maybe(json, "sampled");
  check->depth = get_maybe(json, "depth");
  check->commit = keep_text(reading, json, "commit");
  const json_t *established = json_object_get(json, "established");
  if (check->passed)
    check->established = json_is_object(established) ? read_established(reading, established)
                                                     : established_by_notes(check);
}

bool check_take_verdict(const json_t *verdict, struct check *check, struct pool *pool,
                        struct failure *failure) {
  struct reading reading = {pool, failure, false};
  read_outcome(&reading, verdict, check);
  return !reading.failed;
}

static struct check read_check(struct reading *reading, const json_t *json) {
  struct check check = {.kind = get_choice(json, "check", CHECK_NAMES),
                        .level = get_choice(json, "level", LEVEL_NAMES),
                        .heaps = get_count(json, "heaps"),
                        .owed = json_is_true(json_object_get(json, "owed")),
                        .date = keep_text(reading, json, "date"),
                        .seconds = get_seconds(json, "seconds")};
  if (text_is(json, "level", "cover")) check.level = LEVEL_FULL;
  read_outcome(reading, json, &check);
  const json_t *rows = json_object_get(json, "published");
  for (size_t i = 0; i < json_array_size(rows); i++) {
    struct row row = read_row(reading, json_array_get(rows, i));
    /* An older table may remember a row that was never compared. */
    if (row_has_figure(&row) && (row.heaps || !check.passed || check.established.period.period))
      reading->failed |= !rows_insert(&check.published, &row, reading->pool, reading->failure);
  }
  return check;
}

/* With `any_table`, a file that is no verdict on this table is passed over, and not refused. */
static bool add_verdict(struct record *record, const char *folder, const char *digest,
                        bool any_table, struct failure *failure) {
  char path[PATH_MAX];
  if (!path_join(path, folder, VERDICT_FILE, failure)) return false;
  json_error_t error;
  json_auto_t *verdict = json_load_file(path, 0, &error);
  bool same_table = text_is(verdict, "digest", digest);
  if (access(path, F_OK) != 0 || (any_table && !same_table)) return true;
  struct reading reading = {&record->pool, failure, false};
  struct check check = read_check(&reading, verdict);
  check.kind = CHECK_VERIFY;
  check.date = "–";
  if (!check.passed && !text_is(verdict, "result", "failed"))
    return fail(failure, STATUS_USAGE, "%s is no verdict of octab-verify --json: %s", path,
                verdict ? "its result is neither passed nor failed" : error.text);
  if (check.passed && !same_table)
    return fail(failure, STATUS_USAGE, "%s is the verdict on another table: the digests differ",
                path);
  return !reading.failed && record_add_check(record, &check, failure);
}

bool record_add_verdict(struct record *record, const char *folder, const char *digest,
                        struct failure *failure) {
  return add_verdict(record, folder, digest, false, failure);
}

/* The user did not name the parent folder, so a verdict of another table there is no error. */
bool record_add_verdict_beside(struct record *record, struct store *store,
                               struct failure *failure) {
  const struct store_facts *facts = store_facts(store);
  char folder[PATH_MAX], digest[HASH_TEXT_SIZE];
  return !facts->certificate || (path_join(folder, facts->folder, "..", failure) &&
                                 store_digest(store, facts->heaps, digest, failure) &&
                                 add_verdict(record, folder, digest, true, failure));
}

/* The runs of version 0.1 lack two keys. */
static json_t *read_runs(const json_t *json) {
  json_t *runs = json_is_array(json) ? json_deep_copy(json) : json_array();
  for (size_t i = 0; i < json_array_size(runs); i++)
    json_object_update_missing_new(json_array_get(runs, i),
                                   json_pack("{s[] sn}", "engines", "commit"));
  return runs;
}

bool record_from_json(const json_t *json, struct record *record, struct failure *failure) {
  *record = (struct record){.runs = read_runs(json_object_get(json, "runs")),
                            .imported = get_count(json, "imported"),
                            .period_tried = get_count(json, "period_tried"),
                            .rewound = get_maybe(json, "rewound")};
  struct reading reading = {&record->pool, failure, false};
  const json_t *checks = json_object_get(json, "checks");
  for (size_t i = 0; i < json_array_size(checks); i++) {
    struct check check = read_check(&reading, json_array_get(checks, i));
    if (!record_add_check(record, &check, failure)) return false;
  }
  const json_t *failed = json_object_get(json, "failed"),
               *from = json_object_get(json, "inherited");
  record->inherited =
      (struct inherited){get_count(from, "heaps"), keep_text(&reading, from, "digest"),
                         get_choice(from, "level", LEVEL_NAMES), keep_text(&reading, from, "date"),
                         keep_text(&reading, from, "commit")};
  record->failed = failed ? pool_take(&record->pool, sizeof *record->failed, failure) : NULL;
  if (record->failed) *record->failed = read_check(&reading, failed);
  return !reading.failed && (!failed || record->failed);
}

bool record_load(struct store *store, struct record *record, struct failure *failure) {
  if (!record_from_json(store_record(store), record, failure)) return false;
  record_shorten(record, store_facts(store)->heaps);
  return true;
}

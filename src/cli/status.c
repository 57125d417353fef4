#include <stdio.h>

#include "base/quantity.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "job/json.h"
#include "job/record.h"
#include "job/summary.h"

static const struct usage usage = {
    "TABLE... [--json]",
    "Shows the last save of each table, also while a run is writing it.  \"checked\" is the\n"
    "furthest check that has passed.  A failed check or an unverified import is spelled out\n"
    "below the rows.  It reads no sealed segment; 'octab-verify' checks those.",
    "octab status checkpoints/*", 1, ANY_NUMBER};

/* Of those that go equally far, the last. */
static json_t *furthest_check(const json_t *record) {
  const json_t *checks = record_checks(record), *furthest = NULL;
  for (size_t i = 0; i < json_array_size(checks); i++) {
    const json_t *check = json_array_get(checks, i);
    if (text_is(check, "result", "passed") &&
        get_count(check, "heaps") >= get_count(furthest, "heaps"))
      furthest = check;
  }
  if (!furthest) return json_null();
  return json_pack("{ss so}", "level", get_text(furthest, "level"), "heaps",
                   count_json(get_count(furthest, "heaps")));
}

/* The summary, and how the table stands.  NULL on failure. */
static json_t *describe(const char *folder, struct failure *failure) {
  struct store *store = store_open(folder, failure);
  json_t *status = store ? summary_of_table(store, failure) : NULL;
  if (status) {
    const struct store_facts *facts = store_facts(store);
    const json_t *record = record_of(store);
    json_object_set_new(status, "checked", furthest_check(record));
    if (facts->keep == KEEP_WINDOW)
      json_object_set_new(status, "dropped",
                          json_pack("{so so}", "from", count_json(facts->dropped_from), "to",
                                    count_json(facts->dropped_to)));
    if (record_failure(record)) json_object_set(status, "failed", record_failure(record));
    if (record_unverified(record, facts->heaps))
      json_object_set_new(status, "unverified", json_true());
  }
  store_close(store);
  return status;
}

enum column { GAME, HEAPS, CLASS, RARE, LAST_RARE, MAXIMUM, ZEROS, PERIOD, CHECKED, COLUMNS };

struct row {
  char cell[COLUMNS][GAME_NAME_SIZE + 8];
};

static const struct row headings = {
    {"game", "heaps", "class", "rare", "last rare", "max", "zeros", "period", "checked"}};

static struct spelled figure(const json_t *status, const char *key) {
  if (!json_is_integer(json_object_get(status, key))) return (struct spelled){"-"};
  return count_text(get_count(status, key));
}

static struct row row_of(const json_t *status) {
  static const char *const figures[COLUMNS] = {
      [HEAPS] = "heaps",       [RARE] = "rare_count",  [LAST_RARE] = "last_rare",
      [MAXIMUM] = "max_value", [ZEROS] = "zero_count", [PERIOD] = "period"};
  struct row row = {0};
  const size_t size = sizeof *row.cell;
  for (int i = 0; i < COLUMNS; i++)
    if (figures[i]) (void)snprintf(row.cell[i], size, "%s", figure(status, figures[i]).text);
  (void)snprintf(row.cell[GAME], size, "%s", get_text(status, "game"));
  (void)snprintf(row.cell[CLASS], size, "%s%s", get_text(status, "mask"),
                 text_is(status, "class", "position") ? " position" : "");
  const json_t *checked = json_object_get(status, "checked");
  if (json_object_get(status, "failed"))
    (void)snprintf(row.cell[CHECKED], size, "FAILED");
  else if (json_object_get(status, "unverified"))
    (void)snprintf(row.cell[CHECKED], size, "unverified");
  else if (json_is_null(checked))
    (void)snprintf(row.cell[CHECKED], size, "-");
  else if (get_count(checked, "heaps") == get_count(status, "heaps"))
    (void)snprintf(row.cell[CHECKED], size, "%s", get_text(checked, "level"));
  else
    (void)snprintf(row.cell[CHECKED], size, "%s to %s", get_text(checked, "level"),
                   figure(checked, "heaps").text);
  return row;
}

static void widen(int widths[COLUMNS], struct row row) {
  for (int i = 0; i < COLUMNS; i++)
    if ((int)strlen(row.cell[i]) > widths[i]) widths[i] = (int)strlen(row.cell[i]);
}

static void print_row(const int widths[COLUMNS], struct row row) {
  for (int i = 0; i < CHECKED; i++)
    printf(i == GAME || i == CLASS ? "%-*s  " : "%*s  ", widths[i], row.cell[i]);
  puts(row.cell[CHECKED]);
}

static void print_notes(const json_t *status) {
  const char *game = get_text(status, "game");
  const json_t *failed = json_object_get(status, "failed");
  const json_t *dropped = json_object_get(status, "dropped");
  if (failed)
    printf("%s: the %s check failed: %s\n", game, get_text(failed, "check"),
           get_text(failed, "message"));
  if (json_object_get(status, "unverified"))
    printf("%s: imported, and unverified until a run with '--verify full'\n", game);
  if (get_count(dropped, "to"))
    printf("%s: heaps %s to %s were dropped, as keep is window\n", game,
           figure(dropped, "from").text, count_text(get_count(dropped, "to") - 1).text);
}

static void print_table(const json_t *statuses) {
  int widths[COLUMNS] = {0};
  size_t count = json_array_size(statuses);
  widen(widths, headings);
  for (size_t i = 0; i < count; i++) widen(widths, row_of(json_array_get(statuses, i)));
  if (count) print_row(widths, headings);
  for (size_t i = 0; i < count; i++) print_row(widths, row_of(json_array_get(statuses, i)));
  for (size_t i = 0; i < count; i++) print_notes(json_array_get(statuses, i));
}

bool command_status(int argc, char **argv, struct failure *failure) {
  const char *json = NULL;
  const struct flag flags[] = {{"json", NULL, "print an array of summaries", &json}, {0}};
  struct operands operands;
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure)) return false;
  json_auto_t *statuses = json_array();
  enum status worst = STATUS_DONE;
  for (int i = 0; i < operands.count; i++) {
    struct failure cause = {STATUS_RESOURCES, "out of memory"};
    if (json_array_append_new(statuses, describe(operands.word[i], &cause)) == 0) continue;
    /* One bad table must not hide the others. */
    (void)fprintf(stderr, "octab: %s\n", cause.message);
    if (cause.status > worst) worst = cause.status;
    if (json)
      json_array_append_new(statuses, json_pack("{so?}", "error", json_string(cause.message)));
  }
  if (!json) print_table(statuses);
  if (json && !output_json(json_incref(statuses), failure)) return false;
  return worst == STATUS_DONE || fail(failure, worst, "%s", "");
}

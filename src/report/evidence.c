#include "report/evidence.h"

#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "results/history.h"

static const char *const FIGURE_NAMES[FIGURE_COUNT] = {
    "mask",           "class",         "rare heaps",
    "last rare heap", "largest value", "first heap with the largest value",
    "zeros",          "last zero",     "period",
    "preperiod"};

static bool agree(const struct row *row, const struct maybe *ours, enum figure figure) {
  const struct maybe *theirs = row->figure;
  if (figure == FIGURE_PREPERIOD && row->not_least)
    return ours[figure].known && ours[figure].value <= theirs[figure].value;
  if (figure == FIGURE_MASK) return figures_same_mask(theirs, ours);
  return ours[figure].known && ours[figure].value == theirs[figure].value;
}

/* Our figures at the row's size, under the class that fits the row, or else the sparsest class. */
static bool ours_for(const struct game_data *data, struct row row, struct summary *ours,
                     struct failure *failure) {
  struct ending heaps = {data->summary.heaps, data->summary.figure[FIGURE_PERIOD].known};
  if (row_limit(&row) < heaps.heaps) heaps = (struct ending){row.heaps, false};
  row.cousin = "";
  return summary_make(data->store, heaps, (struct published_rows){&row, 1}, ours, failure) ||
         (failure->status == STATUS_CHECK_FAILED &&
          summary_make(data->store, heaps, (struct published_rows){0}, ours, failure));
}

/* Whether to count our figures again for each published row.  If the table has dropped heaps that
 * could take a long replay, so the report then relies on the checks that passed. */
static bool recounts(const struct game_data *data) {
  return data->store && (!store_facts(data->store)->dropped_to || data->record.failed);
}

static void put_line(struct document *document, const struct game_data *data, const struct row *row,
                     const char *name, const char *theirs, const char *ours, bool same) {
  document_cell(document, "%s", row->heaps ? limit_text(row->heaps).text : "all");
  document_cell(document, "%s", name);
  document_cell(document, "%s", theirs);
  if (recounts(data)) {
    document_cell(document, "%s", ours);
    document_cell(document, "%s", same ? "yes" : "NO");
  }
  literature_cite(document_start(document, BLOCK_CELL), row, data->summary.game.name);
}

/* A table does not keep a published list, so for those the report repeats what the check found. */
static void put_row(struct document *document, const struct game_data *data, const struct row *row,
                    const struct summary *ours) {
  for (unsigned i = 0; i < FIGURE_COUNT; i++) {
    enum figure figure = (i + FIGURE_PERIOD) % FIGURE_COUNT;
    bool bound = figure == FIGURE_PREPERIOD && row->not_least;
    if (row->figure[figure].known)
      put_line(document, data, row, bound ? "preperiod, at most" : FIGURE_NAMES[figure],
               figure_text(row->figure, figure).text, figure_text(ours->figure, figure).text,
               agree(row, ours->figure, figure));
  }
  bool matched = record_matched(&data->record, row);
  const char *verdict = matched ? "the same" : "see the checks";
  if (row->histogram.given)
    put_line(document, data, row, "histogram", "each count", verdict, matched);
  if (row->rare_heaps.given)
    put_line(document, data, row, "list of rare heaps", "each heap", verdict, matched);
  /* Only a check at level full compares a depth. */
  if (row->depth.known && record_matched_depth(&data->record, row))
    put_line(document, data, row, "depth", count_text(row->depth.value).text, "the same", true);
  if (*row->digest)
    put_line(document, data, row, "digest", row->digest, ours->digest,
             !strcmp(row->digest, ours->digest));
}

static bool put_published(struct document *document, const struct game_data *data,
                          struct failure *failure) {
  document_heading(document, 4, "Published figures");
  if (!data->rows.count) {
    document_paragraph(document, "This table has been compared with no published figure.");
    return true;
  }
  if (recounts(data)) {
    document_table(
        document, "prose",
        (const char *[]){">Heaps", "Figure", ">Published", ">Ours", "Same", "Source", NULL});
  } else {
    document_paragraph(document,
                       "These were not counted again for this report.  The checks below compared "
                       "each of them with the table.");
    document_table(document, "prose",
                   (const char *[]){">Heaps", "Figure", ">Published", "Source", NULL});
  }
  for (size_t i = 0; i < data->rows.count; i++) {
    const struct row *row = &data->rows.row[i];
    struct summary ours = {0};
    if (recounts(data) && !ours_for(data, *row, &ours, failure)) return false;
    put_row(document, data, row, &ours);
  }
  return true;
}

static void put_checks(struct document *document, const struct record *record) {
  document_heading(document, 4, "Checks, in the order they ran");
  if (!record->checks) {
    document_paragraph(document, "None has run.");
    return;
  }
  document_table(document, "prose",
                 (const char *[]){">Date", "Check", "Level", ">Heaps", "Result", "Finding", NULL});
  for (size_t i = 0; i < record->checks; i++) {
    const struct check *check = &record->check[i];
    document_cell(document, "%.10s", check->date);
    document_cell(document, "%s", CHECK_NAMES[check->kind]);
    document_cell(document, "%s", LEVEL_NAMES[check->level]);
    document_cell(document, "%s", limit_text(check->heaps).text);
    document_cell(document, "%s", check->passed ? "passed" : "failed");
    document_cell(document, "%s", check->message);
  }
  for (size_t i = 0; i < record->checks; i++) {
    const struct check *check = &record->check[i];
    for (size_t j = 0; j < check->notes.count; j++)
      document_paragraph(document, "Note on the check at %s heaps: %s",
                         count_text(check->heaps).text, check->notes.text[j]);
  }
}

static bool same_setup(const json_t *a, const json_t *b) {
  static const char *const KEYS[] = {"threads", "hardware", "kernel", "version", "commit", NULL};
  for (const char *const *key = KEYS; *key; key++) {
    const json_t *one = json_object_get(a, *key), *other = json_object_get(b, *key);
    if (one != other && !json_equal(one, other)) return false;
  }
  return true;
}

static void put_runs(struct document *document, const json_t *runs, size_t from, size_t to) {
  json_auto_t *total = history_total(runs, from, to, NULL);
  const json_t *hardware = json_object_get(total, "hardware");
  const char *commit = get_text(total, "commit");
  uint64_t threads = get_count(total, "threads");
  document_cell(document, "%zu", to - from);
  document_cell(document, "%s", count_text(get_count(total, "to")).text);
  document_cell(document, "%s", duration_text(get_seconds(total, "extend_seconds")).text);
  document_cell(document, "%s", duration_text(get_seconds(total, "check_seconds")).text);
  document_cell(document, "%s", size_text(get_count(total, "peak_memory")).text);
  document_cell(document, "%s; %s CPUs, %s", get_text(hardware, "cpu"),
                count_text(get_count(hardware, "cpus")).text,
                size_text(get_count(hardware, "memory")).text);
  document_cell(document, "octab %s%s%.10s%s, %s kernel, %s thread%s", get_text(total, "version"),
                *commit ? " at " : "", commit, strstr(commit, "-dirty") ? " with changes" : "",
                get_text(total, "kernel"), count_text(threads).text, threads == 1 ? "" : "s");
}

/* A table that was resumed many times on one machine gets one line for all those runs. */
static void put_times(struct document *document, const json_t *runs) {
  size_t count = json_array_size(runs);
  if (!count) return;
  json_auto_t *total = history_total(runs, 0, count, NULL);
  document_heading(document, 4, "Time and hardware");
  document_paragraph(document, "The work took %s by the clock, and %s of CPU time.",
                     duration_text(get_seconds(total, "seconds")).text,
                     duration_text(get_seconds(total, "cpu_seconds")).text);
  document_table(document, "prose",
                 (const char *[]){">Runs", ">To heap", ">Computing", ">Checking", ">Peak memory",
                                  "Hardware", "Program", NULL});
  for (size_t from = 0, to = 1; to <= count; to++)
    if (to == count || !same_setup(json_array_get(runs, from), json_array_get(runs, to))) {
      put_runs(document, runs, from, to);
      from = to;
    }
}

static void put_commands(struct document *document, const struct game_data *data) {
  const char *game = data->summary.game.name;
  document_heading(document, 4, "To verify it again");
  const char *root = data->has_certificate ? "results" : "checkpoints";
  const char *inside = data->has_certificate ? "/certificate" : "";
  document_paragraph(
      document,
      "The first command checks a copy of the table that is kept in %s/%s%s.  The second, run in "
      "an empty folder, computes the table afresh and must give the same digest.",
      root, game, inside);
  char commands[2 * GAME_NAME_SIZE + 128];
  snprintf(commands, sizeof commands,
           "octab-verify %s/%s%s --level %s\n"
           "octab run --game %s --heaps %" PRIu64 "%s",
           root, game, inside,
           data->has_certificate || data->claims.level == LEVEL_FULL ? "full" : "sample", game,
           /* A run may notice such a period only past the table's size, so it is given no limit. */
           data->summary.proved_in_window ? STORE_MAX_HEAPS : data->summary.heaps,
           data->outline.window ? " --keep window" : "");
  document_commands(document, commands);
}

bool evidence_write(struct document *document, const struct game_data *data,
                    struct failure *failure) {
  if (!put_published(document, data, failure)) return false;
  put_checks(document, &data->record);
  put_times(document, data->record.runs);
  put_commands(document, data);
  return true;
}

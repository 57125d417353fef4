#include "report/game_data.h"

#include "base/arithmetic.h"
#include "base/durable.h"
#include "base/json.h"
#include "results/folder.h"
#include "results/outline_file.h"
#include "results/record_json.h"
#include "results/summary_json.h"

static const struct row *last_row(struct published_rows rows) {
  return rows.count ? &rows.row[rows.count - 1] : NULL;
}

static bool find_rows(struct game_data *data, const struct catalogue *catalogue,
                      struct failure *failure) {
  struct record *record = &data->record;
  struct published_rows shipped;
  if (!record_rows(record, &data->rows, failure) ||
      !catalogue_rows(catalogue, &data->summary.game, false, &shipped, failure))
    return false;
  for (size_t i = 0; record->failed && i < record->failed->published.count; i++)
    if (!rows_insert(&data->rows, &record->failed->published.row[i], &record->pool, failure))
      return false;
  const struct row *furthest = last_row(shipped), *compared = last_row(data->rows);
  if (furthest && (!compared || row_limit(compared) < row_limit(furthest)))
    data->uncompared = furthest;
  return true;
}

/* The rows that the table was compared with, which may be a user's, count as published too. */
static bool find_literature(struct game_data *data, const struct catalogue *catalogue,
                            struct failure *failure) {
  struct literature *known = &data->known;
  if (!literature_find(known, catalogue, &data->summary.game, failure)) return false;
  const struct row *solution = NULL;
  for (size_t i = 0; i < data->rows.count; i++) {
    const struct row *row = &data->rows.row[i];
    if (!row->heaps && (!solution || !*row->cousin)) solution = row;
    if (row->heaps > known->furthest.heaps + 1 && !*row->cousin)
      known->furthest = (struct furthest){row, row->heaps, false};
  }
  if (solution) known->solution = solution;
  return true;
}

/* A cousin's heap numbers are shifted, so its table must be longer by more than any shift. */
static void find_shipped(struct game_data *data) {
  struct computed_index index;
  struct failure ignored; /* a report needs no index */
  if (data->summary.figure[FIGURE_PERIOD].known) return;
  computed_load(&data->record.pool, &index, &ignored);
  const struct computed *best = computed_best(index, &data->summary.game);
  uint64_t outdone = most(data->summary.heaps + MAX_DIGITS, data->known.furthest.heaps);
  if (best && (best->figure[FIGURE_PERIOD].known || best->heaps > outdone)) data->shipped = best;
}

static bool find_rare_csv(struct game_data *data, const char *folder, struct failure *failure) {
  return !results_have(folder, "rare.csv") ||
         path_join(data->rare_csv, folder, "rare.csv", failure);
}

/* Takes what the results in `root` have to add, if they are of this table. */
static bool add_results(struct game_data *data, const char *root, struct failure *failure) {
  char folder[PATH_MAX];
  if (!path_join(folder, root, data->summary.game.name, failure)) return false;
  json_auto_t *checks = results_load(folder, "checks.json", failure);
  json_auto_t *theirs = results_load(folder, "summary.json", failure);
  json_auto_t *ours = summary_json(&data->summary);
  if (text_is(checks, "digest", data->summary.digest)) {
    json_decref(data->record.runs);
    data->record.runs = json_incref(json_object_get(checks, "runs"));
  }
  return !json_equal(ours, theirs) || find_rare_csv(data, folder, failure);
}

static bool open_table(struct game_data *data, const char *results, struct failure *failure) {
  data->store = store_open(data->folder, failure);
  if (!data->store) return false;
  data->has_certificate = store_facts(data->store)->certificate;
  store_show_progress(data->store);
  return record_load(data->store, &data->record, failure) &&
         record_add_verdict_beside(&data->record, data->store, failure) &&
         summary_of_results(data->store, &data->record, &data->summary, failure) &&
         add_results(data, results, failure) &&
         path_join(data->notes_folder, results, ".", failure) &&
         outline_gather(&data->outline, &data->summary, data->store, (struct stop){0}, failure);
}

static bool open_results(struct game_data *data, struct failure *failure) {
  if (!results_read(data->folder, &data->summary, &data->record, failure)) return false;
  json_auto_t *outline = results_load(data->folder, "outline.json", failure);
  outline_from_json(&data->outline, &data->summary, outline);
  data->has_certificate = results_have(data->folder, "certificate");
  return find_rare_csv(data, data->folder, failure) &&
         path_join(data->notes_folder, data->folder, "..", failure);
}

bool game_data_open(struct game_data *data, const char *folder, const char *results,
                    const struct catalogue *catalogue, struct failure *failure) {
  *data = (struct game_data){.folder = folder};
  if (!(is_results_folder(folder) ? open_results(data, failure)
                                  : open_table(data, results, failure)) ||
      !find_rows(data, catalogue, failure) || !find_literature(data, catalogue, failure))
    return false;
  data->claims = claims_of(&data->record, &data->summary);
  find_shipped(data);
  return true;
}

void game_data_close(struct game_data *data) {
  record_free(&data->record);
  store_close(data->store);
}

/* A cousin's heap numbers are shifted, so a table must pass a cousin's by more than any shift. */
static uint64_t furthest_limit(const struct game_data *data) {
  const struct row *row = data->known.furthest.row;
  bool of_cousin = row && strcmp(row->game, data->summary.game.name) != 0;
  return data->known.furthest.heaps + (of_cousin ? MAX_DIGITS : 0);
}

static bool furthest_limit_is_known(const struct literature *known) {
  return known->searched && !known->solution && known->furthest.row && !known->furthest.at_least;
}

bool game_data_sets_record(const struct game_data *data) {
  /* A limit of N that comes with no figures may mean heaps 1 to N, which is one heap more. */
  return furthest_limit_is_known(&data->known) &&
         data->summary.heaps > furthest_limit(data) + !data->known.furthest.row->heaps;
}

bool game_data_rare_are_new(const struct game_data *data) {
  return furthest_limit_is_known(&data->known) &&
         data->summary.extension.from >= furthest_limit(data);
}

bool game_data_is_sparse(const struct game_data *data) {
  return data->summary.figure[FIGURE_RARE_COUNT].value <= data->summary.heaps / 10;
}

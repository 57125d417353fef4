#include "explore/tabulate.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/durable.h"
#include "base/json.h"
#include "catalogue/figure_csv.h"
#include "explore/stored.h"
#include "job/campaign.h"
#include "results/atlas_csv.h"
#include "results/claims.h"
#include "results/folder.h"
#include "results/record_json.h"
#include "results/table_rows.h"

/* Comparing */

static bool same_mask(const json_t *theirs, const json_t *ours) {
  struct maybe a[FIGURE_COUNT], b[FIGURE_COUNT];
  figures_from_json(theirs, a);
  figures_from_json(ours, b);
  return figures_same_mask(a, b);
}

static void compare_row(struct tabulation *tabulation, json_t *theirs, const json_t *ours) {
  json_object_set_new(theirs, "compared", json_true());
  for (int i = 0; i < TABLE_COLUMNS; i++) {
    const char *key = COLUMN_KEYS[i];
    json_t *given = json_object_get(theirs, key), *own = json_object_get(ours, key);
    if (!given || json_equal(given, own) || (!strcmp(key, "mask") && same_mask(theirs, ours)))
      continue;
    json_array_append_new(
        tabulation->differences,
        json_pack("{sO ss sO ss sO sO}", "line", json_object_get(theirs, "line"), "game",
                  get_text(ours, "game"), "heaps", json_object_get(ours, "heaps"), "column", key,
                  "theirs", given, "ours", own));
  }
}

static int by_size_and_line(const void *left, const void *right) {
  const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
  const char *key = get_count(a, "heaps") != get_count(b, "heaps") ? "heaps" : "line";
  return get_count(a, key) < get_count(b, key) ? -1 : get_count(a, key) > get_count(b, key);
}

json_t *tabulate_by_game(const json_t *rows, struct failure *failure) {
  struct pool pool = {0};
  size_t count = json_array_size(rows);
  json_t **sorted = pool_take(&pool, (count + 1) * sizeof(json_t *), failure);
  if (!sorted) return NULL;
  for (size_t i = 0; i < count; i++) sorted[i] = json_array_get(rows, i);
  qsort(sorted, count, sizeof(json_t *), by_size_and_line);
  json_t *games = json_object();
  for (size_t i = 0; i < count; i++) {
    const char *game = get_text(sorted[i], "game");
    if (!json_object_get(games, game)) json_object_set_new(games, game, json_array());
    json_array_append(json_object_get(games, game), sorted[i]);
  }
  pool_free(&pool);
  return games;
}

/* A row that gives no size is of the whole table.  `source` is NULL for a line of an atlas. */
static bool compare(struct tabulation *tabulation, const json_t *whole,
                    const struct row_source *source, struct failure *failure) {
  const json_t *rows = json_object_get(tabulation->theirs, get_text(whole, "game"));
  for (size_t i = 0; i < json_array_size(rows); i++) {
    json_t *theirs = json_array_get(rows, i);
    struct maybe heaps = get_maybe(theirs, "heaps");
    bool is_whole = !heaps.known || heaps.value == get_count(whole, "heaps");
    json_auto_t *part = NULL;
    if (!is_whole && source && heaps.value && !table_row_at(*source, heaps.value, &part, failure))
      return false;
    if (is_whole || part) compare_row(tabulation, theirs, is_whole ? whole : part);
  }
  return true;
}

/* One table */

static bool add_rows(struct tabulation *tabulation, const char *folder, struct row_source source,
                     struct failure *failure) {
  if (!record_is_sound(source.record, folder, failure)) return false;
  unsigned missing = 0;
  json_t *whole = NULL;
  if ((tabulation->powers && !table_rows_at_powers(source, tabulation->rows, &missing, failure)) ||
      !table_row_at(source, source.summary->heaps, &whole, failure))
    return false;
  json_array_append_new(tabulation->rows, whole);
  if (missing)
    json_array_append_new(
        tabulation->notes,
        json_sprintf("%s has not stored its figures at %u power%s of two; %s", folder, missing,
                     missing == 1 ? "" : "s",
                     source.store ? "--replay computes them again"
                                  : "repeating the run's command beside its table adds them"));
  struct claims claims = claims_of(source.record, source.summary);
  if (claims.imported || claims.inherited)
    json_array_append_new(
        tabulation->notes,
        json_sprintf("the first %s heaps of %s were %s, and no check here has recomputed them all",
                     count_text(claims.imported ? claims.imported : claims.inherited).text, folder,
                     claims.imported ? "imported" : "inherited"));
  if (tabulation->index && source.store && store_facts(source.store)->certificate)
    json_object_set_new(whole, "certificate", json_string(store_facts(source.store)->folder));
  return compare(tabulation, whole, &source, failure);
}

/* Its last row is that of the summary, which ties the file to the others. */
static bool load_powers(const char *folder, const struct summary *summary, json_t **saved,
                        struct failure *failure) {
  char path[PATH_MAX];
  if (!results_have(folder, POWERS_CSV)) return true;
  if (!path_join(path, folder, POWERS_CSV, failure) ||
      !(*saved = figure_csv_load(path, NULL, failure)))
    return false;
  const json_t *last = json_array_get(*saved, json_array_size(*saved) - 1);
  return (text_is(last, "game", summary->game.name) &&
          get_count(last, "heaps") == summary->heaps) ||
         fail(failure, STATUS_USAGE, "%s is not of the table that summary.json describes", path);
}

static bool is_source(const char *folder) {
  return store_exists(folder) || is_results_folder(folder) || results_have(folder, "certificate");
}

static bool is_certificate_of(struct store *store, const struct summary *summary,
                              struct failure *failure) {
  char digest[HASH_TEXT_SIZE];
  const struct store_facts *facts = store_facts(store);
  return store_digest(store, facts->heaps, digest, failure) &&
         (!strcmp(digest, summary->digest) ||
          fail(failure, STATUS_USAGE, "%s is not of the table that summary.json describes",
               facts->folder));
}

static bool add_folder(struct tabulation *tabulation, const char *folder, struct failure *failure) {
  bool results = is_results_folder(folder),
       stored = !results || results_have(folder, "certificate");
  struct store *store = stored ? store_open(folder, failure) : NULL;
  if (stored && !store) return false;
  if (store) store_set_stop(store, tabulation->stop);
  struct summary summary;
  struct record record = {0};
  json_auto_t *saved = NULL;
  bool done = results ? results_read(folder, &summary, &record, failure) &&
                            load_powers(folder, &summary, &saved, failure) &&
                            (!store || is_certificate_of(store, &summary, failure))
                      : record_load(store, &record, failure) &&
                            record_add_verdict_beside(&record, store, failure) &&
                            summary_of_results(store, &record, &summary, failure);
  done = done && add_rows(tabulation, folder,
                          (struct row_source){&summary, &record, store, saved, tabulation->replay},
                          failure);
  record_free(&record);
  store_close(store);
  return done;
}

/* Many tables */

static bool add_atlas(struct tabulation *tabulation, const char *path, struct failure *failure) {
  struct pool pool = {0};
  struct atlas_lines lines;
  bool done = atlas_csv_load(path, &pool, &lines, failure);
  for (size_t i = 0; done && i < lines.count; i++) {
    json_t *row = table_row(&lines.line[i].summary, lines.line[i].level, (struct maybe){0});
    json_array_append_new(tabulation->rows, row);
    done = compare(tabulation, row, NULL, failure);
  }
  pool_free(&pool);
  if (done && tabulation->powers)
    json_array_append_new(tabulation->notes,
                          json_sprintf("%s has no figures at powers of two", path));
  return done;
}

static bool add_subfolders(struct tabulation *tabulation, const char *folder,
                           struct failure *failure) {
  struct pool pool = {0};
  struct texts paths = {0};
  bool done = folder_list(folder, is_source, &paths, &pool, failure) &&
              (paths.count ||
               fail(failure, STATUS_USAGE,
                    "%s is no table, certificate or folder of results, and holds none", folder));
  for (size_t i = 0; done && i < paths.count; i++)
    done = add_folder(tabulation, paths.text[i], failure);
  pool_free(&pool);
  return done;
}

/* A job stands for its table, or for its results if the table is gone. */
static bool add_job(struct tabulation *tabulation, const struct job *job, bool is_atlas,
                    struct failure *failure) {
  char table[PATH_MAX], results[PATH_MAX];
  if (!path_join(table, job->checkpoints, job->game.name, failure) ||
      !path_join(results, job->results, is_atlas ? ATLAS_CSV : job->game.name, failure))
    return false;
  if (is_atlas)
    return !tabulation->powers && results_have(job->results, ATLAS_CSV)
               ? add_atlas(tabulation, results, failure)
               : add_subfolders(tabulation, job->checkpoints, failure);
  if (store_exists(table) || is_results_folder(results))
    return add_folder(tabulation, store_exists(table) ? table : results, failure);
  json_array_append_new(tabulation->notes, json_sprintf("%s has not begun: there is no %s or %s",
                                                        job->game.name, table, results));
  return true;
}

static bool add_campaign(struct tabulation *tabulation, const char *path, struct failure *failure) {
  struct campaign campaign;
  bool done = campaign_load(path, (const char *[SETTING_COUNT]){0}, &campaign, failure);
  for (size_t i = 0; done && i < campaign.jobs; i++)
    done = add_job(tabulation, &campaign.job[i], campaign.atlas.digits, failure);
  campaign_free(&campaign);
  return done;
}

static bool ends_with(const char *text, const char *end) {
  return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

bool tabulate(struct tabulation *tabulation, const char *operand, struct failure *failure) {
  struct stat file;
  if (stat(operand, &file) != 0) {
    failure_set(failure, STATUS_USAGE,
                "cannot read %s: %s; give a table, a folder of results or a job file", operand,
                strerror(errno));
    return advise_on_path(operand, failure);
  }
  if (S_ISDIR(file.st_mode))
    return (is_source(operand) ? add_folder : add_subfolders)(tabulation, operand, failure);
  /* A checkout has one among its tables, which a wildcard takes in. */
  if (ends_with(operand, "/README.md")) return true;
  return (ends_with(operand, ".csv") ? add_atlas : add_campaign)(tabulation, operand, failure);
}

#include "results/folder.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/durable.h"
#include "base/folder_lock.h"
#include "base/json.h"
#include "base/progress.h"
#include "catalogue/figure_csv.h"
#include "results/aside.h"
#include "results/claims.h"
#include "results/outline_file.h"
#include "results/record_json.h"
#include "results/summary_json.h"
#include "results/table_rows.h"
#include "text/grid.h"

/* summary.json is removed first and written last, so it never stands beside another run's files.
 * The files from OWN_FILES on are put there by the user, and are of the table with its digest. */
enum file {
  SUMMARY,
  CHECKS,
  OUTLINE,
  POWERS,
  RARE,
  ALL_RARE,
  OWN_FILES,
  ALL_FILES = OWN_FILES + 2
};
static const char *const FILES[ALL_FILES] = {"summary.json", "checks.json", "outline.json",
                                             POWERS_CSV,     "rare.csv",    "rare_heaps.csv",
                                             VERDICT_FILE,   "certificate"};

bool results_have(const char *folder, const char *name) {
  char path[PATH_MAX];
  struct failure ignored;
  return path_join(path, folder, name, &ignored) && access(path, F_OK) == 0;
}

bool is_results_folder(const char *folder) {
  return !store_exists(folder) && results_have(folder, "summary.json");
}

bool folder_list(const char *folder, bool (*wanted)(const char *path), struct texts *paths,
                 struct pool *pool, struct failure *failure) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, alphasort);
  bool done = true;
  for (int i = 0; i < count; i++) {
    char path[PATH_MAX];
    done = done && path_join(path, folder, entries[i]->d_name, failure) &&
           (*entries[i]->d_name == '.' || !wanted(path) || texts_add(paths, path, pool, failure));
    free(entries[i]);
  }
  free(entries);
  return done;
}

json_t *results_load(const char *folder, const char *name, struct failure *failure) {
  char path[PATH_MAX];
  if (!path_join(path, folder, name, failure)) return NULL;
  json_error_t error;
  json_auto_t *json = json_load_file(path, 0, &error);
  if (get_count(json, "schema") == 1) return json_incref(json);
  failure_set(failure, STATUS_USAGE, "cannot read %s as results: %s", path,
              json ? "its schema is not 1" : error.text);
  return NULL;
}

static bool read_own_files(const char *folder, struct summary *summary, struct record *record,
                           struct failure *failure) {
  json_auto_t *figures = results_load(folder, "summary.json", failure);
  json_auto_t *checks = figures ? results_load(folder, "checks.json", failure) : NULL;
  *record = (struct record){0};
  if (!checks) return false;
  static const char *const SHARED[] = {"game", "heaps", "digest"};
  for (size_t i = 0; i < sizeof SHARED / sizeof *SHARED; i++)
    if (!json_equal(json_object_get(figures, SHARED[i]), json_object_get(checks, SHARED[i])))
      return fail(failure, STATUS_USAGE, "%s: summary.json and checks.json differ in \"%s\"",
                  folder, SHARED[i]);
  struct failure cause;
  if (!summary_from_json(figures, summary, &cause))
    return fail(failure, cause.status, "%s/summary.json: %s", folder, cause.message);
  return record_from_json(checks, record, failure);
}

bool results_read(const char *folder, struct summary *summary, struct record *record,
                  struct failure *failure) {
  return read_own_files(folder, summary, record, failure) &&
         record_add_verdict(record, folder, summary->digest, failure);
}

/* The folder <root>/<game>, which is being written. */
struct destination {
  const char *root, *game;
  struct stop stop;
  struct failure *failure;
  char folder[PATH_MAX];
};

static bool has_any(const struct destination *to, enum file first, enum file end) {
  for (enum file file = first; file < end; file++)
    if (results_have(to->folder, FILES[file])) return true;
  return false;
}

static bool set_aside(const struct destination *to, size_t files, const char *reason) {
  char aside[PATH_MAX];
  if (!aside_move(to->root, to->game, to->folder, FILES, files, aside, to->failure)) return false;
  log_line("%s: the earlier results are set aside in %s, as %s", to->game, aside, reason);
  return true;
}

/* Removes the old results, or sets them aside if the new ones lack anything that they had. */
static bool clear(const struct destination *to, struct results results) {
  struct summary old;
  struct record record;
  bool readable = read_own_files(to->folder, &old, &record, to->failure);
  bool lost = readable && result_is_lost(&old, claims_of(&record, &old).level, results.summary,
                                         claims_of(results.record, results.summary).level);
  record_free(&record);
  bool same_table = readable && strcmp(old.digest, results.summary->digest) == 0;
  if (!readable && results_have(to->folder, FILES[SUMMARY]))
    return set_aside(to, ALL_FILES, "this octab cannot read them");
  if (lost)
    return set_aside(to, same_table ? OWN_FILES : ALL_FILES,
                     "they reach further or were checked at a higher level");
  if (readable && !same_table && has_any(to, OWN_FILES, ALL_FILES))
    return set_aside(to, ALL_FILES, "they have a certificate or a verdict of their own");
  char path[PATH_MAX];
  for (enum file file = 0; file < OWN_FILES; file++)
    if (!path_join(path, to->folder, FILES[file], to->failure) ||
        !durable_remove(path, to->failure))
      return false;
  return true;
}

/* Releases `json`. */
static void print_json(json_t *json, FILE *out) {
  (void)json_dumpf(json, out, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
  (void)fputc('\n', out);
  json_decref(json);
}

static void print_heap(void *out, uint64_t heap, unsigned value) {
  (void)fprintf(out, "%" PRIu64 ",%u\n", heap, value);
}

static bool print_rare(const struct destination *to, struct results results, uint64_t from,
                       uint64_t count, FILE *out) {
  (void)fputs("heap,value\n", out);
  return summary_list_rare(results.summary, store_source(results.store), from, count, print_heap,
                           out, to->stop, to->failure);
}

static bool print_powers(struct results results, FILE *out, struct failure *failure) {
  struct row_source source = {results.summary, results.record, results.store, .replay = true};
  json_auto_t *rows = json_array();
  unsigned missing;
  if (!table_rows_at_powers(source, rows, &missing, failure)) return false;
  struct claims claims = claims_of(results.record, results.summary);
  json_array_append_new(rows, table_row(results.summary, claims.level, claims.depth));
  grid_print(out, GRID_CSV, COLUMN_KEYS, TABLE_COLUMNS, rows);
  return true;
}

/* The old results stay until all the new files, which may be slow to make, have been drafted. */
static bool write_all(const struct destination *to, struct results results,
                      const struct outline *outline) {
  const struct summary *summary = results.summary;
  uint64_t rare_count = summary->figure[FIGURE_RARE_COUNT].value;
  size_t files = rare_count <= MOST_LISTED_RARE_HEAPS ? OWN_FILES : ALL_RARE, begun = 0;
  struct durable file[OWN_FILES];
  char path[PATH_MAX];
  while (begun < files && path_join(path, to->folder, FILES[begun], to->failure) &&
         durable_begin(&file[begun], path, to->failure))
    begun++;
  bool done = begun == files;
  if (done) {
    print_json(summary_json(summary), file[SUMMARY].stream);
    print_json(record_report(results.record, summary, results.present), file[CHECKS].stream);
    outline_write(outline, summary, file[OUTLINE].stream);
    done = print_rare(to, results, summary->extension.from, summary->extension.rare_count,
                      file[RARE].stream) &&
           print_powers(results, file[POWERS].stream, to->failure) &&
           (files == ALL_RARE || print_rare(to, results, 0, rare_count, file[ALL_RARE].stream)) &&
           clear(to, results);
  }
  while (begun--)
    if (done)
      done = durable_commit(&file[begun], to->failure);
    else
      durable_abandon(&file[begun]);
  return done;
}

bool results_write(const char *root, struct results results, struct stop stop,
                   struct failure *failure) {
  struct destination to = {root, results.summary->game.name, stop, .failure = failure};
  struct outline outline;
  struct folder_lock lock;
  if (!outline_gather(&outline, results.summary, results.store, stop, failure) ||
      !path_join(to.folder, root, to.game, failure) ||
      !folder_lock_take(&lock, to.folder, stop, failure))
    return false;
  bool done = write_all(&to, results, &outline);
  folder_lock_give_back(&lock);
  return done;
}

bool results_set_aside(const char *root, const char *game, struct stop stop,
                       struct failure *failure) {
  struct destination to = {root, game, stop, .failure = failure};
  struct folder_lock lock;
  if (!path_join(to.folder, root, game, failure)) return false;
  if (!has_any(&to, 0, OWN_FILES)) return true;
  if (!folder_lock_take(&lock, to.folder, stop, failure)) return false;
  bool done = set_aside(&to, ALL_FILES, "their table has failed a check or was rewound");
  folder_lock_give_back(&lock);
  return done;
}

#include "cli/report.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/progress.h"
#include "cli/flags.h"
#include "job/catalogue.h"
#include "report/report.h"
#include "store/durable.h"

static const struct usage usage = {
    "TABLE... --output DIR",
    "Writes DIR/report.html, which stands alone, and the same as DIR/report.md with SVG files:\n"
    "a sentence on each game, then figures, plots, checks, time and hardware.  The plots need\n"
    "gnuplot.  A game's results, such as results/0.6, may stand for its table, and a folder of\n"
    "such folders for all of them.",
    "octab report results --output results/report", 1, ANY_NUMBER};

static int by_name(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_subject(const char *folder) {
  return store_exists(folder) || subject_is_results(folder);
}

/* Adds the subjects inside a folder that is none itself.  What has none is left to fail by name. */
static bool add_folders(const char *operand, struct texts *folders, struct pool *pool,
                        struct failure *failure) {
  struct dirent **entries = NULL;
  int count = is_subject(operand) ? 0 : scandir(operand, &entries, NULL, by_name);
  bool done = true, any = count < 0 && errno == ENOTDIR && !strcmp(basename(operand), "README.md");
  for (int i = 0; i < count; i++) {
    char path[PATH_MAX];
    done = done && path_join(path, operand, entries[i]->d_name, failure);
    if (done && *entries[i]->d_name != '.' && is_subject(path))
      any = done = texts_add(folders, path, pool, failure);
    free(entries[i]);
  }
  free(entries);
  return done && (any || texts_add(folders, operand, pool, failure));
}

static bool open_all(struct texts folders, const char *results, struct subject *subjects,
                     struct pool *pool, struct failure *failure) {
  struct catalogue catalogue;
  if (!catalogue_load(NULL, pool, &catalogue, failure)) {
    log_line("cannot tell whether others have gone further: %s", failure->message);
    catalogue.entries = 0;
  }
  for (size_t i = 0; i < folders.count; i++) {
    if (!subject_open(&subjects[i], folders.text[i], results, &catalogue, failure)) return false;
    for (size_t j = 0; j < i; j++)
      if (strcmp(subjects[i].facts.game.name, subjects[j].facts.game.name) == 0)
        return fail(failure, STATUS_USAGE,
                    "%s and %s are one game; a report takes one table of each", folders.text[j],
                    folders.text[i]);
  }
  return true;
}

static bool none_failed(const struct subject *subjects, size_t count, struct failure *failure) {
  for (size_t i = 0; i < count; i++) {
    const struct check *failed = subjects[i].record.failed;
    if (failed)
      return fail(failure, STATUS_CHECK_FAILED, "%s failed a check, as the report says: %s",
                  subjects[i].facts.folder, failed->message);
  }
  return true;
}

bool command_report(int argc, char **argv, struct failure *failure) {
  const char *output = "", *results = NULL;
  const struct flag flags[] = {
      {"output", "DIR", "the folder to write in; it is created", &output},
      {"results", "DIR", "where the runs wrote their checks.json; default: results", &results},
      {0}};
  struct operands tables;
  if (!flags_parse(&usage, flags, argc, argv, &tables, failure)) return false;
  if (!*output) return fail(failure, STATUS_USAGE, "--output is required");
  if (results && access(results, X_OK) != 0)
    return fail(failure, STATUS_USAGE, "--results %s: %s", results, strerror(errno));
  struct pool pool = {0};
  struct texts folders = {0};
  bool found = true;
  for (int i = 0; found && i < tables.count; i++)
    found = add_folders(tables.word[i], &folders, &pool, failure);
  found = found && (folders.count || fail(failure, STATUS_USAGE, "there is no table to report on"));
  struct subject *subjects =
      found ? pool_take(&pool, folders.count * sizeof *subjects, failure) : NULL;
  size_t count = subjects ? folders.count : 0;
  bool written = subjects &&
                 open_all(folders, results ? results : "results", subjects, &pool, failure) &&
                 report_write(output, subjects, count, failure);
  if (written) log_line("wrote %s/report.html and report.md", output);
  bool done = written && none_failed(subjects, count, failure);
  for (size_t i = 0; i < count; i++) subject_close(&subjects[i]);
  pool_free(&pool);
  return done;
}

#include "cli/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/progress.h"
#include "cli/flags.h"
#include "job/catalogue.h"
#include "report/report.h"

static const struct usage usage = {
    "TABLE... --output DIR",
    "Writes DIR/report.html, which stands alone, and the same as DIR/report.md with SVG files:\n"
    "limits, published figures beside ours, new rare heaps, plots, checks, time and hardware.\n"
    "The plots need gnuplot.  A folder of results, such as results/0.6, may stand for a table\n"
    "that is not at hand; that game then has no plots.",
    "octab report checkpoints/0.04 checkpoints/0.6 --output report", 1, ANY_NUMBER};

static bool open_all(struct operands tables, const char *results, struct subject *subjects,
                     struct pool *pool, struct failure *failure) {
  struct catalogue catalogue;
  if (!catalogue_load(NULL, pool, &catalogue, failure)) {
    log_line("cannot tell whether others have gone further: %s", failure->message);
    catalogue.entries = 0;
  }
  for (int i = 0; i < tables.count; i++) {
    if (!subject_open(&subjects[i], tables.word[i], results, &catalogue, failure)) return false;
    for (int j = 0; j < i; j++)
      if (strcmp(subjects[i].facts.game.name, subjects[j].facts.game.name) == 0)
        return fail(failure, STATUS_USAGE,
                    "%s and %s are one game; a report takes one table of each", tables.word[j],
                    tables.word[i]);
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
  size_t count = (size_t)tables.count;
  struct subject *subjects = calloc(count, sizeof *subjects);
  if (!subjects) return fail(failure, STATUS_RESOURCES, "out of memory");
  struct pool pool = {0};
  bool written = open_all(tables, results ? results : "results", subjects, &pool, failure) &&
                 report_write(output, subjects, count, failure);
  if (written) log_line("wrote %s/report.html and report.md", output);
  bool done = written && none_failed(subjects, count, failure);
  for (size_t i = 0; i < count; i++) subject_close(&subjects[i]);
  free(subjects);
  pool_free(&pool);
  return done;
}

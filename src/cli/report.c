#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/durable.h"
#include "base/progress.h"
#include "catalogue/catalogue.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "explore/stored.h"
#include "report/report.h"
#include "results/folder.h"

static const struct usage usage = {
    "TABLE... --output DIR",
    "Writes DIR/report.html, which stands alone, and the same as DIR/report.md with SVG files.\n"
    "It gives what is new, an overview, a section on each game, and the atlas.  The plots need\n"
    "gnuplot.  A game's results, such as results/0.6, may stand for its table.  A folder of such\n"
    "folders stands for all of them, and for its atlas.csv.",
    "octab report results --output results/report", 1, ANY_NUMBER};

static bool is_named(const char *path, const char *name) {
  const char *slash = strrchr(path, '/');
  return strcmp(slash ? slash + 1 : path, name) == 0;
}

static bool is_input(const char *path) {
  return store_exists(path) || is_results_folder(path) || is_named(path, ATLAS_CSV);
}

/* Adds the operand, or if it is a folder of inputs, each of those.  An operand that is neither is
 * added too, so that opening it gives an error that names it.  A README.md is passed over. */
static bool add_inputs(const char *operand, struct texts *folders, struct pool *pool,
                       struct failure *failure) {
  struct texts inside = {0};
  if (!is_input(operand) && !folder_list(operand, is_input, &inside, pool, failure)) return false;
  for (size_t i = 0; i < inside.count; i++)
    if (!texts_add(folders, inside.text[i], pool, failure)) return false;
  return inside.count || is_named(operand, "README.md") ||
         texts_add(folders, operand, pool, failure);
}

static bool add_game(const char *folder, const char *results, struct report_contents *contents,
                     struct failure *failure) {
  struct game_data *data = &contents->game[contents->games++];
  if (!game_data_open(data, folder, results, &contents->catalogue, failure)) return false;
  for (const struct game_data *other = contents->game; other < data; other++)
    if (strcmp(data->summary.game.name, other->summary.game.name) == 0)
      return fail(failure, STATUS_USAGE, "%s and %s are one game; a report takes one table of each",
                  other->folder, folder);
  return true;
}

/* Close the games even if this fails. */
static bool open_all(struct texts paths, const char *results, struct report_contents *contents,
                     struct pool *pool, struct failure *failure) {
  contents->game = pool_take(pool, paths.count * sizeof *contents->game, failure);
  if (!contents->game) return false;
  if (!catalogue_load(NULL, pool, &contents->catalogue, failure)) {
    log_line("cannot tell whether others have gone further: %s", failure->message);
    contents->catalogue = (struct catalogue){.pool = pool};
  }
  const char *atlas = NULL;
  for (size_t i = 0; i < paths.count; i++) {
    const char *path = paths.text[i];
    bool is_atlas = is_named(path, ATLAS_CSV);
    if (is_atlas && atlas)
      return fail(failure, STATUS_USAGE, "a report takes one atlas, not both %s and %s", atlas,
                  path);
    if (is_atlas) atlas = path;
    if (!(is_atlas ? atlas_csv_load(path, pool, &contents->atlas, failure)
                   : add_game(path, results, contents, failure)))
      return advise_on_path(path, failure);
  }
  return true;
}

static bool none_failed(const struct game_data *games, size_t count, struct failure *failure) {
  for (size_t i = 0; i < count; i++) {
    const struct check *failed = games[i].record.failed;
    if (failed)
      return fail(failure, STATUS_CHECK_FAILED, "%s failed a check, as the report says: %s",
                  games[i].folder, failed->message);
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
    found = add_inputs(tables.word[i], &folders, &pool, failure);
  found = found && (folders.count || fail(failure, STATUS_USAGE, "there is no table to report on"));
  struct report_contents contents = {0};
  bool written = found &&
                 open_all(folders, results ? results : "results", &contents, &pool, failure) &&
                 report_write(output, &contents, failure);
  if (written) log_line("wrote %s/report.html and report.md", output);
  bool done = written && none_failed(contents.game, contents.games, failure);
  for (size_t i = 0; i < contents.games; i++) game_data_close(&contents.game[i]);
  pool_free(&pool);
  return done;
}

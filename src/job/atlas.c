#include "job/atlas.h"

#include "base/durable.h"
#include "base/progress.h"
#include "job/job.h"
#include "results/atlas_csv.h"

/* Each round makes a table this many times as long, and then counts its rare heaps again. */
enum { STEP = 16 };

struct atlas_game {
  struct job job;
  struct atlas_line line; /* it has 0 heaps until the game has a result */
  bool failed;
  bool failed_check; /* so its line is removed from atlas.csv */
};

struct atlas {
  const struct atlas_plan *plan;
  const struct job *pattern;
  double command_start;
  struct atlas_game *game;
  size_t games, failures;
  enum status status;
  struct failure *failure;
};

static bool is_done(const struct atlas_game *game) {
  return game->failed || game->line.summary.figure[FIGURE_PERIOD].known ||
         game->line.summary.heaps >= game->line.target;
}

static uint64_t next_size(const struct atlas_game *game) {
  uint64_t heaps = game->line.summary.heaps * STEP;
  return heaps && heaps < game->line.target ? heaps : game->line.target;
}

static bool run_at(struct atlas *atlas, struct atlas_game *game, enum level level) {
  struct outcome outcome;
  game->job.verify = level;
  game->job.verify_given = true;
  if (!job_run(&game->job, atlas->command_start, &outcome, atlas->failure)) return false;
  /* --recheck discards only the checks that were recorded before this command. */
  game->job.recheck = false;
  game->line.summary = outcome.summary;
  game->line.level = outcome.level;
  return true;
}

/* Takes a game to its next size.  False only for a stop, as the others go on if one game fails. */
static bool step(struct atlas *atlas, struct atlas_game *game) {
  game->job.heaps = next_size(game);
  if (run_at(atlas, game, LEVEL_NONE)) {
    const struct maybe *figure = game->line.summary.figure;
    game->line.target =
        atlas_plan_target(atlas->plan, atlas->pattern->heaps, figure[FIGURE_RARE_COUNT].value);
    enum level level = figure[FIGURE_PERIOD].known ? LEVEL_FULL : atlas->pattern->verify;
    if (!is_done(game) || level == LEVEL_NONE || run_at(atlas, game, level)) return true;
  }
  enum status status = atlas->failure->status;
  atlas->status = job_more_urgent(atlas->status, status);
  if (status == STATUS_STOPPED) return false;
  log_line("%s", atlas->failure->message);
  game->failed_check = status == STATUS_CHECK_FAILED;
  if (game->failed_check) game->line.summary = (struct summary){.game = game->job.game};
  game->failed = true;
  atlas->failures++;
  return true;
}

static bool is_stored(const struct job *job, uint64_t heaps) {
  char table[PATH_MAX];
  struct failure ignored;
  if (!path_join(table, job->checkpoints, job->game.name, &ignored)) return false;
  struct store *store = store_open(table, &ignored);
  bool stored = store && (store_facts(store)->heaps >= heaps || store_facts(store)->period.period);
  store_close(store);
  return stored;
}

static size_t count_open(const struct atlas *atlas) {
  size_t open = 0;
  for (size_t i = 0; i < atlas->games; i++) open += !is_done(&atlas->game[i]);
  return open;
}

/* Takes each game one step further, and then through any steps that an earlier run has stored. */
static bool run_round(struct atlas *atlas) {
  size_t open = count_open(atlas), done = 0;
  log_line("atlas: extending %s of %s games", count_text(open).text, count_text(atlas->games).text);
  struct progress progress = progress_start("atlas", "games", 0, open);
  for (struct atlas_game *game = atlas->game; game < atlas->game + atlas->games; game++) {
    if (is_done(game)) continue;
    do {
      if (!step(atlas, game)) return false;
    } while (!is_done(game) && is_stored(&game->job, next_size(game)));
    progress_show(&progress, ++done, NULL);
  }
  return true;
}

static bool write_atlas(const struct atlas *atlas) {
  struct pool pool = {0};
  struct atlas_lines lines = {pool_take(&pool, atlas->games * sizeof *lines.line, atlas->failure),
                              0};
  for (size_t i = 0; lines.line && i < atlas->games; i++)
    if (atlas->game[i].line.summary.heaps || atlas->game[i].failed_check)
      lines.line[lines.count++] = atlas->game[i].line;
  bool done = lines.line && atlas_csv_update(atlas->pattern->results, lines, atlas->failure);
  pool_free(&pool);
  return done;
}

/* Nothing is written until every game has had its turn, so the file never lacks a game. */
static bool run_rounds(struct atlas *atlas, bool write) {
  for (unsigned round = 0; atlas->status != STATUS_STOPPED && count_open(atlas); round++) {
    bool whole = run_round(atlas);
    if (write && (whole || round > 0) && !write_atlas(atlas)) return false;
  }
  progress_clear();
  size_t periods = 0;
  for (size_t i = 0; i < atlas->games; i++)
    periods += atlas->game[i].line.level == LEVEL_FULL &&
               atlas->game[i].line.summary.figure[FIGURE_PERIOD].known;
  if (atlas->status == STATUS_STOPPED) return false;
  log_line("atlas: %s games, of which %s have a proved period%s%s%s", count_text(atlas->games).text,
           count_text(periods).text, write ? "; see " : "", write ? atlas->pattern->results : "",
           write ? "/" ATLAS_CSV : "");
  return !atlas->failures ||
         fail(atlas->failure, atlas->status, "%zu of the atlas's games failed", atlas->failures);
}

bool atlas_run(const struct atlas_plan *plan, const struct job *pattern, const struct game *games,
               size_t count, bool write, double command_start, struct failure *failure) {
  struct pool pool = {0};
  struct atlas atlas = {plan,          pattern,
                        command_start, pool_take(&pool, count * sizeof *atlas.game, failure),
                        count,         .failure = failure};
  bool done = atlas.game && durable_make_folder(pattern->results, failure);
  for (size_t i = 0; done && i < count; i++) {
    struct job *job = &atlas.game[i].job;
    atlas.game[i] = (struct atlas_game){*pattern, .line.target = pattern->heaps};
    job->game = games[i];
    job->results = NULL;
    done = catalogue_rows(job->catalogue, &job->game, true, &job->rows, failure);
  }
  done = done && run_rounds(&atlas, write);
  pool_free(&pool);
  return done;
}

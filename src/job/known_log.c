#include "job/known_log.h"

#include <string.h>

#include "base/progress.h"
#include "catalogue/computed.h"

static void log_published(const struct job *job) {
  const char *name = job->game.name;
  struct periodicity period = rows_period(job->rows);
  struct furthest furthest = catalogue_furthest(job->catalogue, &job->game);
  const struct row *row = period.period ? &job->rows.row[job->rows.count - 1] : furthest.row;
  if (!row) return;
  const char *game = *row->cousin ? row->cousin : row->game;
  bool own = strcmp(game, name) == 0;
  if (period.period && !own)
    log_line("%s: its cousin %s has the same values, and is solved: period %s (%s)", name, game,
             count_text(period.period).text, row_author(row));
  else if (!period.period && (!own || furthest.heaps > job->heaps))
    log_line("%s: %s%s%s known to %s heaps (%s)", name, own ? "it" : "its cousin ", own ? "" : game,
             own ? " is" : " has the same values, and is", count_text(furthest.heaps).text,
             row_author(row));
}

/* Names octab's own result if it has a certificate, or goes past this job and the catalogue. */
static void log_computed(const struct job *job, const struct computed *result) {
  char path[PATH_MAX];
  const char *name = job->game.name;
  bool periodic = result->figure[FIGURE_PERIOD].known;
  bool certified = !strcmp(result->game.name, name) && computed_certificate(result, path);
  bool further = result->heaps >= job->heaps &&
                 result->heaps > catalogue_furthest(job->catalogue, &job->game).heaps;
  if (job->from || !(certified || (!rows_solution(job->rows) && (periodic || further)))) return;
  log_line("%s: %s", name, computed_sentence(result, &job->game).text);
  if (certified)
    log_line("%s: its certificate is %s%s", name, path,
             periodic ? "" : "; a new table can go on from there with --from");
}

void known_log(const struct job *job) {
  struct pool pool = {0};
  struct computed_index index;
  struct failure ignored; /* a run needs no index */
  computed_load(&pool, &index, &ignored);
  const struct computed *result = computed_best(index, &job->game);
  log_published(job);
  if (result) log_computed(job, result);
  pool_free(&pool);
}

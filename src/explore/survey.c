/* Cousins share one sequence, so each family of them is computed once. */
#include "explore/survey.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/team.h"
#include "kernel/sequence.h"

enum { TINY_RARE_HEAPS = 100, CHURNING_ONE_IN = 1000, FIRST_LOOK = 1024 };

/* The most zeros with which a game can start, unless it has no move at all. */
enum { MOST_ZEROS = SURVEY_MOST_DIGITS + 2 };

/* The first member has the most zeros in front, so the others' values are a suffix of its own. */
struct family {
  struct surveyed **member;
  size_t count;
};

static const char *regime_of(const struct surveyed *row, const uint16_t *values) {
  uint64_t rare = row->figure[FIGURE_RARE_COUNT].value, half = row->heaps / 2, late = 0;
  if (row->figure[FIGURE_PERIOD].known) return "periodic";
  if (rare > row->heaps / 10) return "dense";
  if (rare <= TINY_RARE_HEAPS) return "tiny";
  for (uint64_t heap = half; heap < row->heaps; heap++)
    late += class_is_rare(&row->game, figures_class(row->figure), values[heap], heap);
  return late > half / CHURNING_ONE_IN ? "churning" : "settled";
}

/* Counts the heaps that a run would describe: up to the first trial that proves a period, or else
 * all.  If a period can be proved, `enough` heaps do so. */
static bool describe(struct survey_plan plan, struct surveyed *row, uint16_t *values,
                     uint64_t enough, struct failure *failure) {
  struct periodicity period = {0};
  if (!period_prove(&row->game, source_of_array(values), enough, plan.stop, &period, failure))
    return false;
  row->heaps = plan.heaps;
  if (period.period)
    row->heaps = least(row->heaps, period_next_trial(period_heaps(&row->game, period) - 1));
  struct tally tally = {0};
  struct rare_class class = {0};
  bool counted = tally_add(&tally, values, row->heaps, failure) &&
                 class_best(&row->game, &tally, &class, failure);
  if (counted) figures_count(&row->game, &tally, class, period, row->figure);
  tally_free(&tally);
  row->regime = regime_of(row, values);
  return counted;
}

static bool survey_family(struct survey_plan plan, struct family family, struct failure *failure) {
  const struct surveyed *first = family.member[0];
  /* It goes a few heaps past the target, so that shifted copies are compared over equal lengths. */
  struct sequence sequence = {&first->game, 1, plan.heaps + MOST_ZEROS, .stop = plan.stop};
  uint16_t *values = malloc(sequence.most_heaps * sizeof *values);
  bool done = values ? sequence_compute(&sequence, values, failure)
                     : fail(failure, STATUS_RESOURCES, "out of memory");
  uint64_t enough = plan.heaps;
  if (sequence.period.period)
    enough = least(enough, period_heaps(&first->game, sequence.period) + 4 * (uint64_t)MOST_ZEROS);
  for (size_t i = 0; done && i < family.count; i++) {
    struct surveyed *row = family.member[i];
    uint16_t *own = values + (first->cousin_key.steps - row->cousin_key.steps);
    while (row->zeros < MOST_ZEROS && !own[row->zeros]) row->zeros++;
    done = !plan.figures || describe(plan, row, own, enough, failure);
    row->sequence = i ? first->sequence : hash_values(values + row->zeros, plan.heaps);
  }
  free(values);
  return done;
}

static bool survey_families(struct survey_plan plan, const struct family *family, size_t families,
                            struct failure *failure) {
  size_t games = 0, finished = 0;
  for (size_t i = 0; i < families; i++) games += family[i].count;
  struct progress progress = progress_start("survey", "games", 0, games);
  atomic_bool failed = false;
#pragma omp parallel for schedule(dynamic) num_threads(team_size(plan.threads))
  for (size_t i = 0; i < families; i++) {
    if (failed) continue;
    struct failure cause = {STATUS_STOPPED, "stopped"};
    bool done = !stop_asked(plan.stop) && survey_family(plan, family[i], &cause);
    if (!done && !atomic_exchange(&failed, true))
      failure_set(failure, cause.status, "%s: %s", family[i].member[0]->game.name, cause.message);
#pragma omp critical(survey_progress)
    progress_show(&progress, finished += family[i].count, NULL);
  }
  progress_clear();
  return !failed;
}

static int by_family(const void *left, const void *right) {
  const struct surveyed *a = *(struct surveyed *const *)left, *b = *(struct surveyed *const *)right;
  int order = cousin_key_order(&a->cousin_key, &b->cousin_key);
  return order ? order : b->cousin_key.steps - a->cousin_key.steps;
}

/* Sorts the rows, and gives the number of families. */
static size_t find_families(struct surveyed **rows, size_t count, struct family *family) {
  size_t families = 0;
  qsort(rows, count, sizeof(struct surveyed *), by_family);
  for (size_t i = 0; i < count; i++) {
    if (!i || cousin_key_order(&rows[i - 1]->cousin_key, &rows[i]->cousin_key))
      family[families++] = (struct family){&rows[i], 0};
    family[families - 1].count++;
  }
  return families;
}

/* Within a sequence the standard game comes first: 0. before 4., then short codes, then low. */
static int by_sequence(const void *left, const void *right) {
  const struct surveyed *a = *(struct surveyed *const *)left, *b = *(struct surveyed *const *)right;
  int order = memcmp(&a->sequence, &b->sequence, sizeof a->sequence);
  if (!order) order = a->game.digit[0] - b->game.digit[0];
  if (!order) order = (int)a->game.largest_take - (int)b->game.largest_take;
  return order ? order : strcmp(a->game.name, b->game.name);
}

/* Sorts the rows, and makes a list of those of each sequence. */
static void link_copies(struct surveyed **rows, size_t count) {
  qsort(rows, count, sizeof(struct surveyed *), by_sequence);
  for (size_t i = 0; i < count; i++) {
    bool is_copy = i && hash_equal(rows[i - 1]->sequence, rows[i]->sequence);
    rows[i]->standard = is_copy ? rows[i - 1]->standard : rows[i];
    rows[i]->next_copy = NULL;
    if (is_copy) rows[i - 1]->next_copy = rows[i];
  }
}

/* Keeps the families that share their sequence so far with another, and gives their number. */
static size_t keep_undecided(struct family *family, size_t families) {
  size_t kept = 0;
  for (size_t i = 0; i < families; i++) {
    size_t sharing = 0;
    for (const struct surveyed *row = family[i].member[0]->standard; row; row = row->next_copy)
      sharing++;
    if (sharing > family[i].count) family[kept++] = family[i];
  }
  return kept;
}

bool survey(struct survey_plan plan, struct surveyed *rows, struct failure *failure) {
  size_t count = survey_size(plan.digits);
  struct pool pool = {0};
  struct surveyed **members = pool_take(&pool, count * sizeof(struct surveyed *), failure);
  struct surveyed **copies = pool_take(&pool, count * sizeof(struct surveyed *), failure);
  struct family *family = pool_take(&pool, count * sizeof *family, failure);
  bool done = members && copies && family;
  for (size_t i = 0; done && i < count; i++) {
    uint8_t digit[MAX_DIGITS + 1] = {i < count / 2 ? 0 : LEAVES_TWO};
    for (unsigned take = 1; take <= plan.digits; take++)
      digit[take] = i >> 3 * (plan.digits - take) & 7;
    struct game game = game_of_digits(digit, false);
    rows[i] = (struct surveyed){game, .cousin_key = cousin_key_of(&game)};
    members[i] = copies[i] = &rows[i];
  }
  size_t families = done ? find_families(members, count, family) : 0;
  /* Most sequences differ from all others within their first heaps, and need no more. */
  if (done && !plan.figures && plan.heaps > FIRST_LOOK) {
    struct survey_plan first_look = plan;
    first_look.heaps = FIRST_LOOK;
    done = survey_families(first_look, family, families, failure);
    link_copies(copies, count);
    families = keep_undecided(family, families);
  }
  done = done && survey_families(plan, family, families, failure);
  if (done) link_copies(copies, count);
  pool_free(&pool);
  return done;
}

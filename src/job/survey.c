#include "job/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/progress.h"
#include "job/explore.h"

enum { TINY_RARE_HEAPS = 100, CHURNING_ONE_IN = 1000 };

/* The first heap that has a move has value 1, and no game with a move waits longer for it. */
static unsigned most_leading_zeros(const struct game *game) { return game->largest_take + 2; }

static const char *regime_of(const struct surveyed *row, const uint16_t *values) {
  if (row->period.period) return "periodic";
  if (row->invariants.rare_count > row->heaps / 10) return "dense";
  if (row->invariants.rare_count <= TINY_RARE_HEAPS) return "tiny";
  uint64_t half = row->heaps / 2, late = 0;
  for (uint64_t heap = half; heap < row->heaps; heap++)
    late += class_is_rare(&row->game, row->class, values[heap], heap);
  return late > half / CHURNING_ONE_IN ? "churning" : "settled";
}

/* Goes a few heaps past the target, so that shifted copies are compared over equal lengths. */
static bool describe(struct surveyed *row, struct kernel *kernel, uint64_t heaps, uint16_t *values,
                     struct failure *failure) {
  const struct game *game = &row->game;
  while (row->heaps < heaps && !row->period.period) {
    if (!explore_step(game, kernel, heaps, (struct stop){0}, &row->period, failure)) return false;
    row->heaps = kernel_tally(kernel)->to;
  }
  if (!class_best(game, kernel_tally(kernel), &row->class, failure)) return false;
  row->invariants = class_invariants(game, kernel_tally(kernel), row->class);

  uint64_t further = heaps + most_leading_zeros(game);
  if ((!row->period.period && !kernel_extend(kernel, further, (struct stop){0}, failure)) ||
      !period_read(row->period, kernel_source(kernel), 0, further, values, failure))
    return false;
  while (row->zeros < most_leading_zeros(game) && !values[row->zeros]) row->zeros++;
  row->sequence = hash_values(values + row->zeros, heaps);
  row->regime = regime_of(row, values);
  return true;
}

static bool survey_code(const char *code, uint64_t heaps, struct surveyed *row,
                        struct failure *failure) {
  *row = (struct surveyed){0};
  if (!game_parse(code, &row->game, failure)) return false;
  struct kernel_settings settings = {.heaps = heaps + most_leading_zeros(&row->game)};
  uint16_t *values = malloc(settings.heaps * sizeof *values);
  if (!values) return fail(failure, STATUS_RESOURCES, "out of memory");
  struct kernel *kernel = kernel_create(&row->game, settings, (struct kernel_past){0}, failure);
  bool done = kernel && describe(row, kernel, heaps, values, failure);
  kernel_free(kernel);
  free(values);
  return done;
}

/* Within a sequence the standard game comes first: 0. before 4., then short codes, then low. */
static int by_sequence(const void *left, const void *right) {
  const struct surveyed *a = *(struct surveyed *const *)left, *b = *(struct surveyed *const *)right;
  int order = memcmp(&a->sequence, &b->sequence, sizeof a->sequence);
  if (!order) order = a->game.digit[0] - b->game.digit[0];
  if (!order) order = (int)a->game.largest_take - (int)b->game.largest_take;
  return order ? order : strcmp(a->game.name, b->game.name);
}

static bool group(struct surveyed *rows, size_t count, struct failure *failure) {
  struct surveyed **sorted = calloc(count, sizeof(struct surveyed *));
  if (!sorted) return fail(failure, STATUS_RESOURCES, "out of memory");
  for (size_t i = 0; i < count; i++) sorted[i] = rows[i].standard = &rows[i];
  qsort(sorted, count, sizeof(struct surveyed *), by_sequence);
  for (size_t i = 1; i < count; i++)
    if (hash_equal(sorted[i - 1]->sequence, sorted[i]->sequence)) {
      sorted[i]->standard = sorted[i - 1]->standard;
      sorted[i - 1]->next_copy = sorted[i];
    }
  free(sorted);
  return true;
}

bool survey(unsigned digits, uint64_t heaps, unsigned threads, struct surveyed *rows,
            struct failure *failure) {
  size_t count = survey_size(digits), finished = 0;
  struct progress progress = progress_start("survey", "games", 0, count);
  bool failed = false;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (size_t i = 0; i < count; i++) {
    bool given_up;
#pragma omp critical(survey)
    given_up = failed;
    if (given_up) continue;
    char code[GAME_NAME_SIZE];
    snprintf(code, sizeof code, "%c.%0*zo", i < count / 2 ? '0' : '4', (int)digits,
             i % (count / 2));
    struct failure cause;
    bool done = survey_code(code, heaps, &rows[i], &cause);
#pragma omp critical(survey)
    {
      if (!done) failure_set(failure, cause.status, "%s: %s", code, cause.message);
      failed |= !done;
      progress_show(&progress, ++finished, NULL);
    }
  }
  progress_clear();
  return !failed && group(rows, count, failure);
}

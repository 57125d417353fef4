/* Tables are strongly autocorrelated, so some rows supply witnesses far more often than others.
 * Each value that a sampled heap needed shares one point among the rows that witness it. */
#include <stdlib.h>
#include <string.h>

#include "kernel/tiled/sample.h"

enum { FIRST_LEVEL = 16, ROUND = 32, ROW_RUN = 2048 };

struct ranked {
  float score;
  uint32_t row;
};

unsigned sample_needs(const struct sample *sample, uint64_t heap) {
  const struct table *table = &sample->work->table;
  unsigned code = *table_tail(table, heap), index = code & ~(unsigned)COMMON;
  if ((code >= COMMON) == sample->common) return index;
  unsigned value = plan_value(sample->plan, table->coding, heap, !sample->common, index);
  unsigned needs = (unsigned)least(index | table->coding.below, sample->plan->indices - 1) + 1;
  while (needs && plan_value(sample->plan, table->coding, heap, sample->common, needs - 1) > value)
    needs--;
  return needs;
}

/* Sets share[index] for the heap; share[indices] is 0, and stands for the other class. */
static void share_points(const struct sample *sample, struct rows rows, uint64_t heap,
                         float *share) {
  const struct game *game = &sample->work->game;
  unsigned indices = sample->plan->indices, needs = sample_needs(sample, heap);
  uint32_t *witnesses = (uint32_t *)share;
  memset(witnesses, 0, (indices + 1) * sizeof *witnesses);
  for (unsigned i = 0; i < game->splits; i++) {
    const uint16_t *rest = table_tail(&sample->work->table, heap - game->split[i]);
    for (size_t row = 0; row < rows.count; row++)
      witnesses[least(*(rest - rows.back[row]) ^ rows.code[row], indices)]++;
  }
  for (unsigned index = 0; index <= indices; index++) {
    float points = index < needs && witnesses[index] ? 1.0F / (float)witnesses[index] : 0;
    memcpy(&witnesses[index], &points, sizeof points);
  }
}

static void add_points(const struct sample *sample, struct rows rows, uint64_t heap,
                       const float *share, struct ranked *ranked) {
  const struct game *game = &sample->work->game;
  unsigned indices = sample->plan->indices;
  for (unsigned i = 0; i < game->splits; i++) {
    const uint16_t *rest = table_tail(&sample->work->table, heap - game->split[i]);
    for (size_t row = 0; row < rows.count; row++)
      ranked[row].score += share[least(*(rest - rows.back[row]) ^ rows.code[row], indices)];
  }
}

static bool score(const struct sample *sample, struct rows rows, struct ranked *ranked,
                  struct failure *failure) {
  size_t size = sample->plan->indices + 1;
  unsigned round = (unsigned)least(ROUND, (1 << 17) / size);
  float *shares = malloc(round * size * sizeof *shares);
  if (!shares) return fail(failure, STATUS_RESOURCES, "out of memory while ranking rows");
  bool stopped = false, large = rows.count > 4 * ROW_RUN;
  for (uint64_t first = 0; first < sample->count && !stopped; first += round) {
#pragma omp parallel num_threads(sample->plan->threads) if (large)
    {
#pragma omp for schedule(dynamic)
      for (unsigned i = 0; i < round; i++)
        share_points(sample, rows, sample_heap(sample, first + i), shares + i * size);
#pragma omp for schedule(dynamic) nowait
      for (size_t row = 0; row < rows.count; row += ROW_RUN)
        for (unsigned i = 0; i < round; i++)
          add_points(sample, rows_part(rows, row, ROW_RUN), sample_heap(sample, first + i),
                     shares + i * size, ranked + row);
    }
    stopped = stop_asked(sample->stop);
  }
  free(shares);
  return !stopped || fail(failure, STATUS_STOPPED, "stopped while ranking rows");
}

static int by_score(const void *one, const void *other) {
  float a = ((const struct ranked *)one)->score, b = ((const struct ranked *)other)->score;
  return (a < b) - (a > b);
}

/* Each level is as large as all before it, and the last takes what is left. */
static void fill_levels(struct rows rows, const struct ranked *ranked, uint8_t *level_of,
                        struct ladder *ladder) {
  size_t next[MAX_LEVELS];
  for (size_t from = 0, to; from < rows.count; from = to) {
    to = most(FIRST_LEVEL, 2 * from);
    if (to + to / 4 > rows.count || ladder->levels == MAX_LEVELS - 1) to = rows.count;
    for (size_t rank = from; rank < to; rank++)
      level_of[ranked[rank].row] = (uint8_t)ladder->levels;
    next[ladder->levels] = from;
    ladder->level[ladder->levels++].rows =
        (struct rows){ladder->back + from, ladder->code + from, to - from};
  }
  for (size_t row = 0; row < rows.count; row++) {
    size_t place = next[level_of[row]]++;
    ladder->back[place] = rows.back[row];
    ladder->code[place] = rows.code[row];
  }
}

bool rank_rows(const struct sample *sample, struct rows rows, struct ladder *ladder,
               struct failure *failure) {
  if (!rows.count) return true;
  struct ranked *ranked = malloc(rows.count * sizeof *ranked);
  uint8_t *level_of = malloc(rows.count);
  ladder->back = malloc(rows.count * sizeof *ladder->back);
  ladder->code = malloc(rows.count * sizeof *ladder->code);
  bool done = (ranked && level_of && ladder->back && ladder->code) ||
              fail(failure, STATUS_RESOURCES, "out of memory while ranking rows");
  for (size_t row = 0; done && row < rows.count; row++)
    ranked[row] = (struct ranked){0, (uint32_t)row};
  done = done && score(sample, rows, ranked, failure);
  if (done) {
    qsort(ranked, rows.count, sizeof *ranked, by_score);
    fill_levels(rows, ranked, level_of, ladder);
  }
  free(ranked);
  free(level_of);
  return done;
}

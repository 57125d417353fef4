/* Rows are chosen a few at a time, by what they give fresh sample heaps beyond the rows chosen so
 * far.  Witnesses cluster, so the rows that are best alone would mostly give the same values. */
#include "kernel/rank.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUND = 32, ROW_RUN = 256, FIRST_LEVEL_STEPS = 9, LEVEL_STEPS = 3 };

struct ranking {
  const struct sample *sample;
  struct rows rows;
  bool common, stopped;
  struct ranked_rows *ranked; /* until the end, holds the rows chosen so far */
  size_t chosen;
  float *score;
  uint8_t *level; /* of each row; the last until it is chosen */

  uint64_t first; /* of the sample heaps of this round */
  unsigned heaps;
  float *shares;    /* by heap, then index; the last is 0, and stands for the other class */
  uint32_t *counts; /* likewise */
};

bool ranked_reserve(struct ranked_rows *ranked, size_t rows) {
  ranked->back = malloc((rows + 1) * sizeof *ranked->back);
  ranked->label = malloc((rows + 1) * sizeof *ranked->label);
  return ranked->back && ranked->label;
}

void ranked_free(struct ranked_rows *ranked) {
  free(ranked->back);
  free(ranked->label);
  *ranked = (struct ranked_rows){0};
}

/* What a witness of each value that a heap needed is worth: less the more there are, and a quarter
 * as much for each that is already chosen. */
static void share_points(void *context, size_t drawn, unsigned worker) {
  (void)worker;
  struct ranking *ranking = context;
  const struct sample *sample = ranking->sample;
  struct rows chosen = {ranking->ranked->back, ranking->ranked->label, ranking->chosen};
  size_t size = sample->indices + 1;
  uint64_t heap = sample_heap(sample, ranking->first + drawn);
  unsigned needs = sample_needs(sample, heap, ranking->common);
  float *share = memset(ranking->shares + drawn * size, 0, size * sizeof *share);
  uint32_t *count = memset(ranking->counts + drawn * size, 0, size * sizeof *count);
  sample_count(sample, chosen, heap, count);
  for (unsigned index = 0; index < needs; index++)
    share[index] = 1.0F / (float)(1 << 2 * least(count[index], 15));
  sample_count(sample, ranking->rows, heap, count);
  for (unsigned index = 0; index < needs; index++)
    share[index] /= sqrtf((float)most(count[index], 1));
}

static void add_points(void *context, size_t run, unsigned worker) {
  (void)worker;
  struct ranking *ranking = context;
  const struct table_state *state = ranking->sample->state;
  unsigned indices = ranking->sample->indices, splits = state->game.splits;
  struct rows rows = rows_part(ranking->rows, run * ROW_RUN, ROW_RUN);
  float *score = ranking->score + run * ROW_RUN;
  for (size_t i = 0; i < ranking->heaps * splits; i++) {
    uint64_t heap = sample_heap(ranking->sample, ranking->first + i / splits);
    const uint16_t *remainder = table_tail(&state->table, heap - state->game.split[i % splits]);
    const float *share = ranking->shares + i / splits * (indices + 1);
    for (size_t row = 0; row < rows.count; row++)
      score[row] += share[least(*(remainder - rows.back[row]) ^ rows.label[row], indices)];
  }
}

static size_t round_heaps(const struct sample *sample) {
  return most(1, least(ROUND, (1 << 16) / (sample->indices + 1)));
}

/* Draws heaps until so many have been. */
static void score_rows(struct ranking *ranking, uint64_t drawn) {
  const struct sample *sample = ranking->sample;
  struct workers *workers = sample->resources.workers;
  size_t rows = ranking->rows.count;
  unsigned threads = rows > 2048 ? sample->threads : 1;
  for (; ranking->first < drawn; ranking->first += ranking->heaps) {
    ranking->stopped = ranking->stopped || stop_asked(sample->stop);
    if (ranking->stopped) return;
    ranking->heaps = (unsigned)least(round_heaps(sample), drawn - ranking->first);
    workers_share(workers, threads, ranking->heaps, share_points, ranking);
    workers_share(workers, threads, (rows + ROW_RUN - 1) / ROW_RUN, add_points, ranking);
  }
}

/* Scores are never negative, so their leading bits are in their order. */
enum { GRADES = 1 << 13 };
static unsigned grade_of(float score) {
  uint32_t bits;
  memcpy(&bits, &score, sizeof bits);
  return bits >> 18 & (GRADES - 1);
}

/* Gives this level to the best of the other rows, until so many are chosen.  Scores then fade. */
static void choose_rows(struct ranking *ranking, unsigned level, size_t chosen) {
  struct ranked_rows *ranked = ranking->ranked;
  uint32_t graded[GRADES] = {0};
  for (size_t row = 0; row < ranking->rows.count; row++)
    graded[grade_of(ranking->score[row])] += ranking->level[row] == ranked->levels - 1;
  size_t tied = chosen - ranking->chosen;
  unsigned pass = GRADES - 1;
  while (graded[pass] < tied) tied -= graded[pass--];
  for (size_t row = 0; row < ranking->rows.count; row++) {
    unsigned grade = grade_of(ranking->score[row]);
    ranking->score[row] *= 0.7F;
    if (grade < pass + !tied || ranking->level[row] != ranked->levels - 1) continue;
    tied -= grade == pass;
    ranking->level[row] = (uint8_t)level;
    ranked->back[ranking->chosen] = ranking->rows.back[row];
    ranked->label[ranking->chosen++] = ranking->rows.label[row];
  }
}

/* A sampled heap costs as much as fifty computed ones, and a few hundred tell nearly all. */
static uint64_t heaps_to_draw(const struct sample *sample, size_t rows) {
  uint64_t ahead = sample->resources.ahead,
           affordable = (UINT64_C(1) << 30) / (rows * sample->state->game.splits + 1);
  return least(least(most(ahead / 16384, least(ahead / 2048, 256)), least(most(rows, 512), 8192)),
               affordable);
}

static void choose_levels(struct ranking *ranking) {
  const struct ranked_rows *ranked = ranking->ranked;
  uint64_t draws = heaps_to_draw(ranking->sample, ranking->rows.count), step = 0,
           steps = FIRST_LEVEL_STEPS + LEVEL_STEPS * (most(ranked->levels, 2) - 2);
  memset(ranking->level, (int)ranked->levels - 1, ranking->rows.count);
  for (unsigned level = 0; level + 1 < ranked->levels; level++) {
    size_t from = ranked->start[level], size = ranked->start[level + 1] - from,
           parts = level ? LEVEL_STEPS : FIRST_LEVEL_STEPS;
    for (size_t part = 1; part <= parts; part++) {
      uint64_t drawn = (draws * ++step + steps - 1) / steps;
      /* With nothing more to learn, the rest of the level is chosen at once. */
      if (part < parts && drawn == ranking->first) continue;
      score_rows(ranking, drawn);
      choose_rows(ranking, level,
                  from + (level ? size * part / parts : size * part * part / parts / parts));
    }
  }
}

/* Each level is as large as all before it, and the last takes what is left. */
static void size_levels(struct ranked_rows *ranked, size_t first_level, size_t rows) {
  for (size_t from = 0, to; from < rows; from = to) {
    to = most(first_level, 2 * from);
    if (to + to / 4 > rows || ranked->levels == MAX_LEVELS - 1) to = rows;
    ranked->start[++ranked->levels] = to;
  }
}

static void fill_levels(struct rows rows, const uint8_t *level, struct ranked_rows *ranked) {
  size_t next[MAX_LEVELS + 1];
  memcpy(next, ranked->start, sizeof next);
  for (size_t row = 0; row < rows.count; row++) {
    size_t place = next[level[row]]++;
    ranked->back[place] = rows.back[row];
    ranked->label[place] = rows.label[row];
  }
}

bool rank_rows(const struct sample *sample, struct rows rows, bool common,
               struct ranked_rows *ranked, struct failure *failure) {
  if (!rows.count) return true;
  size_t cells = round_heaps(sample) * (sample->indices + 1);
  struct ranking ranking = {sample,
                            rows,
                            common,
                            .ranked = ranked,
                            .score = calloc(rows.count, sizeof *ranking.score),
                            .level = malloc(rows.count),
                            .shares = malloc(cells * sizeof *ranking.shares),
                            .counts = malloc(cells * sizeof *ranking.counts)};
  bool done = (ranking.score && ranking.level && ranking.shares && ranking.counts &&
               ranked_reserve(ranked, rows.count)) ||
              fail(failure, STATUS_RESOURCES, "out of memory while ranking rows");
  if (done) {
    size_levels(ranked, most(32, sample->indices / 2), rows.count);
    choose_levels(&ranking);
    fill_levels(rows, ranking.level, ranked);
  }
  free(ranking.score);
  free(ranking.level);
  free(ranking.shares);
  free(ranking.counts);
  return done && (!ranking.stopped || fail(failure, STATUS_STOPPED, "stopped while ranking rows"));
}

/* A rare option has two parts of one class, and nearly every large part is common.  Values drift as
 * heaps grow, so where they are many a half of the rows come from all over. */
bool rank_witnesses(const struct sample *sample, uint64_t end, struct ranked_rows *ranked,
                    struct failure *failure) {
  bool classed = sample->state->listed;
  const uint16_t *labels = sample->state->table.labels;
  uint64_t pool = classed ? 4 * sample->state->rare.count : 1 << 14;
  pool = least(most(pool, 32 * sample->indices) + 1024, 1 << 17);
  pool = least(least(pool, sample->resources.spare / 256), 64 + 4 * sample->resources.ahead);
  struct ranked_rows rows = {0};
  bool done = ranked_reserve(&rows, pool) ||
              fail(failure, STATUS_RESOURCES, "out of memory while planning");
  size_t count = 0;
  for (uint64_t heap = sample->cut + 1; done && heap < end && count < pool; heap++) {
    if (pool >= 8192 && count >= pool / 2 && heap % 32 == 0)
      heap += (end - heap) / (pool - count) * 24;
    if (heap < end && (labels[heap] & COMMON || !classed)) {
      rows.back[count] = heap;
      rows.label[count++] = labels[heap];
    }
  }
  done = done &&
         rank_rows(sample, (struct rows){rows.back, rows.label, count}, false, ranked, failure);
  ranked_free(&rows);
  return done;
}

/* Rows are chosen a few at a time, by what they give fresh sample heaps beyond the rows chosen so
 * far.  Witnesses cluster, so the rows that are best alone would mostly give the same values. */
#include "kernel/tiled/rank.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/crew.h"

enum { ROUND = 32, ROW_RUN = 2048, FIRST_LEVEL_STEPS = 9, LEVEL_STEPS = 3 };

struct ranking {
  const struct sample *sample;
  struct rows rows;
  bool common, stopped;
  struct ladder *ladder; /* lends its room to the rows chosen so far */
  size_t chosen;
  float *score;
  uint8_t *level; /* of each row; the last until it is chosen */

  uint64_t first; /* of the sample heaps of this round */
  unsigned heaps;
  float *shares;    /* by heap, then index; the last is 0, and stands for the other class */
  uint32_t *counts; /* likewise */
  _Atomic size_t next;
};

bool ladder_reserve(struct ladder *ladder, size_t rows) {
  ladder->back = malloc((rows + 1) * sizeof *ladder->back);
  ladder->code = malloc((rows + 1) * sizeof *ladder->code);
  return ladder->back && ladder->code;
}

void ladder_free(struct ladder *ladder) {
  free(ladder->back);
  free(ladder->code);
  *ladder = (struct ladder){0};
}

/* What a witness of each value that a heap needed is worth: less the more there are, and a quarter
 * as much for each that is already chosen. */
static void share_points(void *context, unsigned member) {
  (void)member;
  struct ranking *ranking = context;
  const struct sample *sample = ranking->sample;
  struct rows chosen = {ranking->ladder->back, ranking->ladder->code, ranking->chosen};
  size_t size = sample->plan->indices + 1;
  for (size_t i; (i = ranking->next++) < ranking->heaps;) {
    uint64_t heap = sample_heap(sample, ranking->first + i);
    unsigned needs = sample_needs(sample, heap, ranking->common);
    float *share = memset(ranking->shares + i * size, 0, size * sizeof *share);
    uint32_t *count = memset(ranking->counts + i * size, 0, size * sizeof *count);
    sample_count(sample, chosen, heap, count);
    for (unsigned index = 0; index < needs; index++)
      share[index] = 1.0F / (float)(1 << 2 * least(count[index], 15));
    sample_count(sample, ranking->rows, heap, count);
    for (unsigned index = 0; index < needs; index++)
      share[index] /= sqrtf((float)most(count[index], 1));
  }
}

static void add_points(void *context, unsigned member) {
  (void)member;
  struct ranking *ranking = context;
  const struct ledger *ledger = ranking->sample->ledger;
  unsigned indices = ranking->sample->plan->indices, splits = ledger->game.splits;
  for (size_t first; (first = ROW_RUN * ranking->next++) < ranking->rows.count;) {
    struct rows rows = rows_part(ranking->rows, first, ROW_RUN);
    float *score = ranking->score + first;
    for (size_t i = 0; i < ranking->heaps * splits; i++) {
      uint64_t heap = sample_heap(ranking->sample, ranking->first + i / splits);
      const uint16_t *rest = table_tail(&ledger->table, heap - ledger->game.split[i % splits]);
      const float *share = ranking->shares + i / splits * (indices + 1);
      for (size_t row = 0; row < rows.count; row++)
        score[row] += share[least(*(rest - rows.back[row]) ^ rows.code[row], indices)];
    }
  }
}

static size_t round_heaps(const struct plan *plan) {
  return most(1, least(ROUND, (1 << 16) / (plan->indices + 1)));
}

/* Draws heaps until so many have been. */
static void score_rows(struct ranking *ranking, uint64_t drawn) {
  const struct sample *sample = ranking->sample;
  unsigned threads = ranking->rows.count > 4 * ROW_RUN ? sample->plan->threads : 1;
  for (; ranking->first < drawn; ranking->first += ranking->heaps) {
    ranking->stopped = ranking->stopped || stop_asked(sample->stop);
    if (ranking->stopped) return;
    ranking->heaps = (unsigned)least(round_heaps(sample->plan), drawn - ranking->first);
    ranking->next = 0;
    crew_run(threads, share_points, ranking);
    ranking->next = 0;
    crew_run(threads, add_points, ranking);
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
  struct ladder *ladder = ranking->ladder;
  uint32_t graded[GRADES] = {0};
  for (size_t row = 0; row < ranking->rows.count; row++)
    graded[grade_of(ranking->score[row])] += ranking->level[row] == ladder->levels - 1;
  size_t tied = chosen - ranking->chosen;
  unsigned pass = GRADES - 1;
  while (graded[pass] < tied) tied -= graded[pass--];
  for (size_t row = 0; row < ranking->rows.count; row++) {
    unsigned grade = grade_of(ranking->score[row]);
    ranking->score[row] *= 0.7F;
    if (grade < pass + !tied || ranking->level[row] != ladder->levels - 1) continue;
    tied -= grade == pass;
    ranking->level[row] = (uint8_t)level;
    ladder->back[ranking->chosen] = ranking->rows.back[row];
    ladder->code[ranking->chosen++] = ranking->rows.code[row];
  }
}

/* A sampled heap costs as much as fifty computed ones, and a few hundred tell nearly all. */
static uint64_t heaps_to_draw(const struct sample *sample, size_t rows) {
  uint64_t ahead = sample->means.ahead,
           affordable = (UINT64_C(1) << 30) / (rows * sample->ledger->game.splits + 1);
  return least(least(most(ahead / 16384, least(ahead / 2048, 256)), least(most(rows, 512), 8192)),
               affordable);
}

static void choose_levels(struct ranking *ranking) {
  const struct ladder *ladder = ranking->ladder;
  uint64_t draws = heaps_to_draw(ranking->sample, ranking->rows.count), step = 0,
           steps = FIRST_LEVEL_STEPS + LEVEL_STEPS * (most(ladder->levels, 2) - 2);
  memset(ranking->level, (int)ladder->levels - 1, ranking->rows.count);
  for (unsigned level = 0; level + 1 < ladder->levels; level++) {
    size_t from = ladder->start[level], size = ladder->start[level + 1] - from,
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
static void size_levels(struct ladder *ladder, size_t first_level, size_t rows) {
  for (size_t from = 0, to; from < rows; from = to) {
    to = most(first_level, 2 * from);
    if (to + to / 4 > rows || ladder->levels == MAX_LEVELS - 1) to = rows;
    ladder->start[++ladder->levels] = to;
  }
}

static void fill_levels(struct rows rows, const uint8_t *level, struct ladder *ladder) {
  size_t next[MAX_LEVELS + 1];
  memcpy(next, ladder->start, sizeof next);
  for (size_t row = 0; row < rows.count; row++) {
    size_t place = next[level[row]]++;
    ladder->back[place] = rows.back[row];
    ladder->code[place] = rows.code[row];
  }
}

bool rank_rows(const struct sample *sample, struct rows rows, bool common, struct ladder *ladder,
               struct failure *failure) {
  if (!rows.count) return true;
  size_t cells = round_heaps(sample->plan) * (sample->plan->indices + 1);
  struct ranking ranking = {sample,
                            rows,
                            common,
                            .ladder = ladder,
                            .score = calloc(rows.count, sizeof *ranking.score),
                            .level = malloc(rows.count),
                            .shares = malloc(cells * sizeof *ranking.shares),
                            .counts = malloc(cells * sizeof *ranking.counts)};
  bool done = (ranking.score && ranking.level && ranking.shares && ranking.counts &&
               ladder_reserve(ladder, rows.count)) ||
              fail(failure, STATUS_RESOURCES, "out of memory while ranking rows");
  if (done) {
    size_levels(ladder, most(32, sample->plan->indices / 2), rows.count);
    choose_levels(&ranking);
    fill_levels(rows, ranking.level, ladder);
  }
  free(ranking.score);
  free(ranking.level);
  free(ranking.shares);
  free(ranking.counts);
  return done && (!ranking.stopped || fail(failure, STATUS_STOPPED, "stopped while ranking rows"));
}

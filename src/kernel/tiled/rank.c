/* Each value that a sampled heap needed shares one point among the rows that witness it. */
#include "kernel/tiled/rank.h"

#include <stdlib.h>
#include <string.h>

#include "base/crew.h"

enum { ROUND = 32, ROW_RUN = 2048 };

struct ranked {
  float score;
  uint32_t row;
};

struct round {
  const struct sample *sample;
  struct rows rows;
  bool common;
  uint64_t first;
  unsigned heaps;
  float *shares; /* by heap, then index; the last is 0, and stands for the other class */
  struct ranked *ranked;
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

static void share_points(void *context, unsigned member) {
  (void)member;
  struct round *round = context;
  unsigned indices = round->sample->plan->indices;
  for (size_t i; (i = round->next++) < round->heaps;) {
    uint64_t heap = sample_heap(round->sample, round->first + i);
    uint32_t *witnesses = (void *)(round->shares + i * (indices + 1));
    memset(witnesses, 0, (indices + 1) * sizeof *witnesses);
    sample_count(round->sample, round->rows, heap, witnesses);
    unsigned needs = sample_needs(round->sample, heap, round->common);
    for (unsigned index = 0; index <= indices; index++) {
      float points = index < needs && witnesses[index] ? 1.0F / (float)witnesses[index] : 0;
      memcpy(&witnesses[index], &points, sizeof points);
    }
  }
}

static void add_points(void *context, unsigned member) {
  (void)member;
  struct round *round = context;
  const struct ledger *ledger = round->sample->ledger;
  unsigned indices = round->sample->plan->indices, splits = ledger->game.splits;
  for (size_t first; (first = ROW_RUN * round->next++) < round->rows.count;) {
    struct rows rows = rows_part(round->rows, first, ROW_RUN);
    for (size_t i = 0; i < round->heaps * splits; i++) {
      uint64_t heap = sample_heap(round->sample, round->first + i / splits);
      const uint16_t *rest = table_tail(&ledger->table, heap - ledger->game.split[i % splits]);
      const float *share = round->shares + i / splits * (indices + 1);
      for (size_t row = 0; row < rows.count; row++)
        round->ranked[first + row].score +=
            share[least(*(rest - rows.back[row]) ^ rows.code[row], indices)];
    }
  }
}

/* A sampled heap costs as much as fifty computed ones, and a few dozen tell most of what many do.
 */
static uint64_t heaps_to_draw(const struct sample *sample, size_t rows) {
  uint64_t ahead = sample->means.ahead,
           affordable = (UINT64_C(1) << 30) / (rows * sample->ledger->game.splits + 1);
  return least(least(most(ahead / 32768, least(ahead / 4096, 64)), least(most(rows, 512), 8192)),
               affordable);
}

static bool score(struct round *round, struct failure *failure) {
  const struct sample *sample = round->sample;
  size_t size = sample->plan->indices + 1;
  uint64_t count = heaps_to_draw(sample, round->rows.count),
           most_heaps = least(ROUND, (1 << 17) / size);
  unsigned threads = round->rows.count > 4 * ROW_RUN ? sample->plan->threads : 1;
  round->shares = malloc(most_heaps * size * sizeof *round->shares);
  if (!round->shares) return fail(failure, STATUS_RESOURCES, "out of memory while ranking rows");
  for (; round->first < count && !stop_asked(sample->stop); round->first += round->heaps) {
    round->heaps = (unsigned)least(most_heaps, count - round->first);
    round->next = 0;
    crew_run(threads, share_points, round);
    round->next = 0;
    crew_run(threads, add_points, round);
  }
  free(round->shares);
  return round->first == count || fail(failure, STATUS_STOPPED, "stopped while ranking rows");
}

static int by_score(const void *one, const void *other) {
  const struct ranked *a = one, *b = other;
  return a->score != b->score ? (a->score < b->score) - (a->score > b->score)
                              : (a->row > b->row) - (a->row < b->row);
}

/* Each level is as large as all before it, and the last takes what is left. */
static void fill_levels(struct rows rows, size_t first_level, const struct ranked *ranked,
                        uint8_t *level_of, struct ladder *ladder) {
  size_t next[MAX_LEVELS] = {0};
  for (size_t from = 0, to; from < rows.count; from = to) {
    to = most(first_level, 2 * from);
    if (to + to / 4 > rows.count || ladder->levels == MAX_LEVELS - 1) to = rows.count;
    for (size_t rank = from; rank < to; rank++)
      level_of[ranked[rank].row] = (uint8_t)ladder->levels;
    next[ladder->levels] = from;
    ladder->start[++ladder->levels] = to;
  }
  for (size_t row = 0; row < rows.count; row++) {
    size_t place = next[level_of[row]]++;
    ladder->back[place] = rows.back[row];
    ladder->code[place] = rows.code[row];
  }
}

bool rank_rows(const struct sample *sample, struct rows rows, bool common, struct ladder *ladder,
               struct failure *failure) {
  if (!rows.count) return true;
  struct round round = {sample, rows, common, .ranked = calloc(rows.count, sizeof *round.ranked)};
  uint8_t *level_of = calloc(rows.count, 1);
  bool done = (round.ranked && level_of && ladder_reserve(ladder, rows.count)) ||
              fail(failure, STATUS_RESOURCES, "out of memory while ranking rows");
  for (size_t row = 0; done && row < rows.count; row++) round.ranked[row].row = (uint32_t)row;
  done = done && score(&round, failure);
  if (done) {
    if (round.first) qsort(round.ranked, rows.count, sizeof *round.ranked, by_score);
    fill_levels(rows, most(32, sample->plan->indices / 2), round.ranked, level_of, ladder);
  }
  free(round.ranked);
  free(level_of);
  return done;
}

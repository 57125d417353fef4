#include "search/learn.h"

#include "base/memory.h"
#include "base/threads.h"

enum { CANDIDATES = 1024 };

typedef struct {
  const Lesson *lesson;
  Plan *plan;
  const Set *planes;
  uint32_t times[PLANE_VALUES];  // that each value occurs in the sample
} Study;

typedef struct {
  uint32_t part, gain;  // the most heaps that it can still settle
} Candidate;

uint64_t planes_size(const Plan *plan) {
  return (plan->own + plan->planes * plan->stride + 1) * sizeof(Set);
}

void free_plan(Plan *plan) {
  for (size_t value = 0; plan && value < PLANE_VALUES; value++) release(plan->rows[value].row);
  release(plan);
}

// Keeps about the `most` with the greatest gain, those first.
static size_t keep_best(Candidate *list, size_t count, size_t most) {
  enum { CLASSES = 32 * 8 };
  size_t start[CLASSES + 1] = {0};
  uint8_t class[2 * CANDIDATES];
  Candidate *copy = allocate(count, sizeof *copy);
  for (size_t i = 0; i < count; i++) {
    unsigned zeros = (unsigned)__builtin_clz(list[i].gain);
    class[i] = (uint8_t)(8 * zeros + (~(list[i].gain << zeros) >> 28 & 7));
    start[class[i] + 1]++;
  }
  for (size_t i = 1; i < CLASSES; i++) start[i] += start[i - 1];
  for (size_t i = 0; i < count; i++) copy[start[class[i]]++] = list[i];
  memcpy(list, copy, count * sizeof *list);
  release(copy);
  return MIN(count, most);
}

// The parts that most often give the value.  Parts with the same value use the same plane and
// tend to settle the same heaps, so each counts for a little less than the one before.
static size_t list_candidates(const Study *study, unsigned value, Candidate *list) {
  const Lesson *lesson = study->lesson;
  // After so many parts of one value, the next counts for half.  By measurement, variety matters
  // less where several takes may split.
  uint64_t splits = lesson->context->game->splits, halving = 128 * splits * splits;
  uint16_t listed[PLANE_VALUES] = {0};
  size_t count = 0;
  uint32_t least = 0;
  for (uint32_t part = 1; part <= lesson->parts; part++) {
    if (row_of(study->plan, lesson->low, value, part) == NONE) continue;
    unsigned other = value ^ *at(lesson->low, part);
    uint32_t gain = (uint32_t)(halving * study->times[other] / (halving + listed[other]) * splits);
    if (gain <= least) continue;
    listed[other]++;
    list[count++] = (Candidate){part, gain};
    if (count < 2 * CANDIDATES) continue;
    count = keep_best(list, count, CANDIDATES);
    least = list[count - 1].gain;
  }
  return keep_best(list, count, CANDIDATES);
}

// Greedily, in passes: a part is taken if it settles nearly as large a share of the heaps that
// still lack the value as the best one did.
static void learn_value(void *context, uint64_t value, unsigned thread) {
  (void)thread;
  const Study *study = context;
  const Lesson *lesson = study->lesson;
  const uint8_t *bits = (const uint8_t *)study->planes;
  uint64_t size = lesson->sample.to - lesson->sample.from, left = 0;
  uint64_t common = common_at(lesson->context, lesson->sample.from, (unsigned)value);
  Set settled[PIECE / BLOCK] = {0};
  const uint16_t *values = at(lesson->high, lesson->sample.from);
  if (stopping || (lesson->rare_only && common == UINT64_MAX)) return;
  for (size_t i = 0; i < size; i++) {
    uint64_t lacks = values[i] > value && !(lesson->rare_only && common >> i % 2 & 1);
    settled[i / BLOCK].word[i % BLOCK / 64] |= (lacks ^ 1) << i % 64;
    left += lacks;
  }
  Candidate *list = allocate(2 * CANDIDATES, sizeof *list);
  uint32_t parts[CANDIDATES];
  size_t count = list_candidates(study, (unsigned)value, list), taken = 0;

  for (uint64_t share = 4; left > share; share *= 2) {
    // While many heaps lack the value, a part of the sample tells enough.
    uint64_t blocks = MIN(size / BLOCK, 1 + size / BLOCK * 8 * share / left);
    for (Candidate *c = list; c < list + count && left > 0; c++) {
      uint64_t wanted = MAX(2, left / share);  // one heap may be chance
      if (c->gain < wanted) continue;
      uint64_t row = row_of(study->plan, lesson->low, (unsigned)value, c->part);
      c->gain =
          (uint32_t)(settings.vectors->gain(bits, row, settled, blocks) * (size / BLOCK) / blocks);
      if (c->gain < wanted) continue;
      left -= settings.vectors->gain(bits, row, settled, size / BLOCK);
      uint32_t ends[8];
      for (size_t shift = 0; shift < 8; shift++) ends[shift] = shift >= row % 8;
      for (size_t i = 0; i < size / BLOCK; i++)
        settings.vectors->join(bits + i * sizeof(Set), &(uint32_t){(uint32_t)row}, ends,
                               &settled[i], 0, &settled[i]);
      parts[taken++] = c->part, *c = (Candidate){0};
    }
  }
  // Other heaps need more parts than the sample did.  The more values, the more a miss costs.
  // It costs less for a common value, which is then sought among the rare parts alone.
  for (size_t i = 0, wanted = taken + taken * study->plan->planes / (common ? 1500 : 400);
       i < count && taken < wanted; i++)
    if (list[i].part) parts[taken++] = list[i].part;
  set_parts(study->plan, lesson->low, (unsigned)value, parts, taken,
            allocate(taken, sizeof *parts));
  release(list);
}

Plan *learn(const Lesson *lesson, Set *planes) {
  Plan *plan = allocate(1, sizeof *plan);
  Study study = {lesson, plan, planes, {0}};
  for (uint64_t n = lesson->sample.from; n < lesson->sample.to; n++)
    if (*at(lesson->high, n) < PLANE_VALUES) study.times[*at(lesson->high, n)]++;
  plan->context = lesson->context, plan->parts = lesson->parts, plan->planes = PLANE_VALUES;
  uint64_t room = most_planes(plan, PLANE_MEMORY / sizeof(Set) - 1);
  for (uint32_t least = 1; plan->planes > room; least += least / 4 + 1) {
    plan->planes = 0;
    for (unsigned value = 0; value < PLANE_VALUES; value++)
      if (study.times[value] >= least) plan->chosen[plan->planes++] = (uint16_t)value;
  }
  lay_out(plan);
  make_planes(plan, planes, lesson->high, lesson->sample);
  share_out(plan->planes ? plan->chosen[plan->planes - 1] + 1U : 0, learn_value, &study);
  return plan;
}

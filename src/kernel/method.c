/* Chooses each level's method by replaying sampled heaps.  A method costs its loops, and a penalty
 * for each needed value that it leaves to be dealt with singly: a common value is then probed
 * against the level's rows, and a rare one is sought along the splits. */
#include <stdlib.h>
#include <string.h>

#include "kernel/sample.h"

enum { MAX_PASSES = 8, SLOT_CHOICES = 10, DEEPEST_TRIAL = 1 << 18 };
static const unsigned slot_choice[SLOT_CHOICES] = {1, 2, 3, 4, 6, 8, 12, 16, 24, MAX_SLOTS};

/* By level, slots, and the pass that would have had the value; the last stands for all later. */
typedef double penalties[MAX_LEVELS][SLOT_CHOICES][MAX_PASSES + 1];

static double search_cost(const struct sample *sample, uint64_t heap, unsigned index) {
  const struct work *work = sample->work;
  uint64_t cut = sample->plan->cut, kept = least(table_head_kept(&work->table),
                                                 table_tail_kept(&work->table));
  size_t depth = least(kept / 4, DEEPEST_TRIAL);
  for (unsigned i = 0; i < work->game.splits; i++)
    depth = work->primitives->find(work->table.codes + cut + 1,
                                   table_tail(&work->table, heap - work->game.split[i] - cut - 1),
                                   depth, (uint16_t)index);
  return 60 + (double)(depth * work->game.splits) * work->primitives->find_cost;
}

static void replay(const struct sample *sample, const struct ladder *ladder, uint64_t heap,
                   penalties penalty) {
  const struct work *work = sample->work;
  unsigned needs = sample_needs(sample, heap);
  /* A common value must also be shown absent. */
  if (sample->common && needs < sample->plan->indices) needs++;
  uint8_t witnessed_at[COMMON + 1];
  memset(witnessed_at, MAX_LEVELS, needs);
  for (unsigned level = ladder->levels; level-- > 0;)
    for (unsigned i = 0; i < work->game.splits; i++) {
      struct rows rows = ladder->level[level].rows;
      const uint16_t *rest = table_tail(&work->table, heap - work->game.split[i]);
      for (size_t row = 0; row < rows.count; row++)
        witnessed_at[least(*(rest - rows.back[row]) ^ rows.code[row], needs)] = (uint8_t)level;
    }
  for (unsigned level = 0; level < ladder->levels; level++) {
    double probe = 40 + (double)(ladder->level[level].rows.count * work->game.splits) *
                            (sample->plan->scattered ? 8 : 2);
    struct {
      unsigned pass, slots, first;
    } filled[SLOT_CHOICES] = {0};
    for (unsigned index = 0; index < needs; index++) {
      if (witnessed_at[index] < level) continue;
      bool here = witnessed_at[index] == level;
      double cost = sample->common ? (here ? probe / 2 : probe)
                                   : (here ? search_cost(sample, heap, index) : 0);
      for (unsigned choice = 0; choice < SLOT_CHOICES; choice++) {
        if (filled[choice].slots == slot_choice[choice] ||
            (filled[choice].slots && index - filled[choice].first >= MAX_OFFSET))
          filled[choice].pass++, filled[choice].slots = 0;
        if (!filled[choice].slots++) filled[choice].first = index;
        penalty[level][choice][least(filled[choice].pass, MAX_PASSES)] += cost;
      }
    }
  }
}

static struct method cheapest(const struct sample *sample, size_t rows,
                              double penalty[SLOT_CHOICES][MAX_PASSES + 1], double heaps) {
  const struct primitives *primitives = sample->work->primitives;
  double options = (double)(rows * sample->work->game.splits);
  struct method best = {.marked = true};
  double lowest = options * primitives->mark_cost(sample->plan->bound);
  for (unsigned choice = 0; choice < SLOT_CHOICES; choice++) {
    unsigned slots = slot_choice[choice];
    double pass = options * (primitives->match_cost + slots * primitives->slot_cost) + 30 + 6 * slots;
    double left = 0;
    for (unsigned passes = MAX_PASSES + 1; passes-- > 0;) {
      left += penalty[choice][passes] / heaps;
      if (passes * pass + left < lowest) {
        lowest = passes * pass + left;
        best = (struct method){false, slots, passes};
      }
    }
  }
  return best;
}

bool choose_methods(const struct sample *sample, struct ladder *ladder, struct failure *failure) {
  penalties penalty = {0};
  /* Other heaps than those that ranked the rows, which would flatter the ranking. */
  uint64_t heaps = least(most(sample->count / 4, 8), 512), first = 2 * sample->count + 64;
  for (uint64_t number = first; number < first + heaps; number++) {
    if (stop_asked(sample->stop)) return fail(failure, STATUS_STOPPED, "stopped while planning");
    replay(sample, ladder, sample_heap(sample, number), penalty);
  }
  for (unsigned level = 0; level < ladder->levels; level++)
    ladder->level[level].method =
        cheapest(sample, ladder->level[level].rows.count, penalty[level], (double)heaps);
  /* Marked levels that follow one another are marked in one call.  Witnesses may be left out. */
  unsigned kept = 0;
  for (unsigned level = 0; level < ladder->levels; level++) {
    struct level this = ladder->level[level], *last = &ladder->level[kept ? kept - 1 : 0];
    if (kept && this.method.marked && last->method.marked &&
        last->rows.back + last->rows.count == this.rows.back)
      last->rows.count += this.rows.count;
    else if (sample->common || this.method.marked || this.method.passes)
      ladder->level[kept++] = this;
  }
  ladder->levels = kept;
  return true;
}

/* Chooses each level's method by replaying sampled heaps.  A method costs its loops, and a penalty
 * for each needed value that it leaves to be dealt with singly: for a common value the level is
 * then marked for that heap alone, and a rare one is sought along the splits. */
#include <math.h>
#include <string.h>

#include "kernel/tiled/sample.h"

enum { DEEPEST_TRIAL = 1 << 18 };

/* By level, and the slot that would have had the value; the last stands for all later ones. */
typedef double penalties[MAX_LEVELS][MAX_SLOTS + 1];

static double search_cost(const struct sample *sample, uint64_t heap, unsigned index) {
  const struct work *work = sample->work;
  uint64_t cut = sample->plan->cut,
           kept = least(table_head_kept(&work->table), table_tail_kept(&work->table));
  size_t depth = least(kept / 4, DEEPEST_TRIAL);
  for (unsigned i = 0; i < work->game.splits; i++)
    depth = work->primitives->find(work->table.codes + cut + 1,
                                   table_tail(&work->table, heap - work->game.split[i] - cut - 1),
                                   depth, (uint16_t)index);
  return 150 + (double)(depth * work->game.splits) * work->primitives->find_cost;
}

static double single_cost(const struct sample *sample, struct rows rows) {
  return 40 + (double)(rows.count * sample->work->game.splits) * (sample->plan->scattered ? 16 : 6);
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
    unsigned missing = 0;
    for (unsigned index = 0; index < needs; index++) {
      if (!sample->common && witnessed_at[index] == level)
        penalty[level][least(missing, MAX_SLOTS)] += search_cost(sample, heap, index);
      missing += witnessed_at[index] >= level;
    }
    if (sample->common && missing)
      penalty[level][least(missing - 1, MAX_SLOTS)] +=
          single_cost(sample, ladder->level[level].rows);
  }
}

/* Sharing leaves a few lanes at the start of a tile to be marked one by one. */
static bool can_share(const struct sample *sample) {
  const struct game *game = &sample->work->game;
  unsigned single = 0;
  for (unsigned i = 1; i < game->splits; i++) single += game->split[i] - game->split[0];
  return single && 40 * single < (game->splits - 1) * sample->plan->lanes;
}

static struct method cheapest(const struct sample *sample, size_t rows, bool shared,
                              const double *penalty, double heaps) {
  const struct primitives *primitives = sample->work->primitives;
  double options = (double)(rows * sample->work->game.splits);
  struct method best = {.marked = true};
  double lowest = options * primitives->mark_cost(sample->plan->bound, INFINITY);
  if (shared) lowest *= 1.1 / sample->work->game.splits;
  double left = 0;
  for (unsigned slots = MAX_SLOTS + 1; slots-- > 0;) {
    left += penalty[slots] / heaps;
    double cost =
        options * (primitives->match_cost + slots * primitives->slot_cost) + 30 + 6 * slots;
    if (left + (slots ? cost : 0) < lowest) {
      lowest = left + (slots ? cost : 0);
      best = (struct method){.slots = slots};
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
  /* A sample misses the scarce heap with many candidates, so a few such are assumed. */
  for (unsigned level = 0; sample->common && level < ladder->levels; level++)
    for (unsigned slot = 0; slot <= MAX_SLOTS; slot++)
      penalty[level][slot] += ldexp(single_cost(sample, ladder->level[level].rows), 1 - (int)slot);
  bool shared = can_share(sample);
  for (unsigned level = 0; level < ladder->levels; level++) {
    struct level *this = &ladder->level[level];
    this->method = cheapest(sample, this->rows.count, shared, penalty[level], (double)heaps);
    this->method.shared = shared = shared && this->method.marked;
  }
  /* Marked levels that follow one another are marked in one call.  Witnesses may be left out. */
  unsigned kept = 0;
  for (unsigned level = 0; level < ladder->levels; level++) {
    struct level this = ladder->level[level], *last = &ladder->level[kept ? kept - 1 : 0];
    if (kept && this.method.marked && last->method.marked &&
        last->rows.back + last->rows.count == this.rows.back)
      last->rows.count += this.rows.count;
    else if (sample->common || this.method.marked || this.method.slots)
      ladder->level[kept++] = this;
  }
  ladder->levels = kept;
  return true;
}

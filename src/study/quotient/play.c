#include "study/quotient/play.h"

/* Seeks a move in `heap` that wins beside heaps of the class `others`. */
static struct heap_move seek_move(const struct game *game, const struct solution *solution,
                                  uint64_t heap, unsigned others) {
  const struct quotient *quotient = &solution->quotient;
  /* A smaller part past `end` need not be tried: moving one period from it to the larger part
   * changes neither class. */
  uint64_t end =
      solution->period.period ? solution->period.preperiod + solution->period.period : UINT64_MAX;
  for (unsigned take = 0; take <= last_take(game); take++) {
    struct options options = options_of(game, heap, take);
    for (uint64_t a = options.from; a < options.end && a < end; a++) {
      uint64_t b = options.rest - a;
      unsigned left = times(quotient, solution_class(solution, a), solution_class(solution, b));
      if (quotient->is_p[times(quotient, others, left)]) return (struct heap_move){heap, a, b};
    }
  }
  return (struct heap_move){0};
}

unsigned play_sum(const struct game *game, const struct solution *solution, const uint64_t *heaps,
                  size_t count, struct heap_move *move) {
  const struct quotient *quotient = &solution->quotient;
  /* A monoid has no division, so the heaps before and after each heap are multiplied apart. */
  unsigned *from = allocate(count + 1, sizeof *from), before = 0;
  for (size_t i = count; i--;)
    from[i] = times(quotient, solution_class(solution, heaps[i]), from[i + 1]);
  unsigned class = from[0];
  *move = (struct heap_move){0};
  for (size_t i = 0; i < count && !move->heap && !quotient->is_p[class]; i++) {
    *move = seek_move(game, solution, heaps[i], times(quotient, before, from[i + 1]));
    before = times(quotient, before, solution_class(solution, heaps[i]));
  }
  free(from);
  return class;
}

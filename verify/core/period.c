#include "core/period.h"

Criterion guy_and_smith(const Game *game, uint64_t period, uint64_t preperiod) {
  uint64_t p = MIN(period, MAX_HEAPS), start = MAX(MIN(preperiod, MAX_HEAPS), 1);
  uint64_t compared = 2 * start + p + game->places;
  return (Criterion){period, preperiod, game->grundy ? NONE : compared + p, compared, NONE};
}

Criterion flammenkamp(const Game *game, uint64_t period, uint64_t preperiod, uint64_t depth) {
  uint64_t start = MAX(MIN(preperiod, MAX_HEAPS), game->grundy ? depth + 1 : 1);
  uint64_t compared = start + game->places + depth;
  return (Criterion){period, preperiod, compared + MIN(period, MAX_HEAPS), compared, depth};
}

Refutation refute_period(const Criterion *criterion, FirstBreak *first_break, void *values) {
  uint64_t p = criterion->period, start = criterion->preperiod;
  uint64_t n = first_break(values, (Range){start, criterion->compared}, p);
  if (n != NONE) return (Refutation){n, NONE, NONE};
  if (start > 0 && first_break(values, (Range){start - 1, start}, p) == NONE)
    return (Refutation){NONE, start - 1, NONE};
  // The least period divides p, so if it is less than p it divides p/q for some prime q.
  for (uint64_t unfactored = p, q = 2; unfactored > 1; q++) {
    if (q * q > unfactored) q = unfactored;
    if (unfactored % q) continue;
    while (unfactored % q == 0) unfactored /= q;
    if (first_break(values, (Range){start, criterion->compared}, p / q) == NONE)
      return (Refutation){NONE, NONE, p / q};
  }
  return (Refutation){NONE, NONE, NONE};
}

#include "results/proof.h"

#include "base/arithmetic.h"

/* Up to this size a window still holds every heap, so Guy and Smith's theorem can be tried. */
#define LAST_WHOLE_TRIAL (8 * SEGMENT_HEAPS)

/* A little past the heaps that prove the period, since the search notices a period late. */
static uint64_t window_end(const struct game *game, struct periodicity period, uint64_t depth) {
  uint64_t heaps = period_window_heaps(game, period, depth);
  return ((heaps + heaps / 64) / SEGMENT_HEAPS + 3) * SEGMENT_HEAPS;
}

struct ending proof_ending(const struct store_facts *facts, uint64_t target) {
  if (!facts->period.period) return (struct ending){target, false};
  uint64_t whole = period_heaps(&facts->game, facts->period);
  bool from_window = whole > LAST_WHOLE_TRIAL && (facts->dropped_to || whole > facts->proved_at);
  /* A run to a smaller target would have dropped no heap, so it would have tried only Guy and
   * Smith's theorem, and not have searched for a period by Flammenkamp's criterion. */
  bool searched = facts->certificate || target >= 2 * (facts->dropped_from + SEGMENT_HEAPS);
  if (!from_window || !searched) {
    uint64_t heaps = whole <= target ? least(target, period_next_trial(whole - 1)) : target;
    return (struct ending){heaps, whole <= target};
  }
  if (target < facts->proved_at) return (struct ending){target, false};
  return (struct ending){least(target, window_end(&facts->game, facts->period, facts->depth)),
                         true};
}

uint64_t proof_likely_end(const struct game *game, enum keep keep, struct periodicity period) {
  uint64_t heaps = period_heaps(game, period);
  if (keep == KEEP_WINDOW && heaps > LAST_WHOLE_TRIAL) return window_end(game, period, 0);
  return game->unequal ? STORE_MAX_HEAPS : period_next_trial(heaps - 1);
}

#include "results/claims.h"

#include "base/arithmetic.h"

/* The level that a check establishes for the first `heaps` heaps.  Only level full carries over
 * from a longer table, since a sample of that may have passed these heaps by. */
static enum level level_for(const struct check *check, uint64_t heaps) {
  if (!check->passed) return LEVEL_NONE;
  if (check->level == LEVEL_FULL)
    return !check->established.from && check->established.to >= heaps ? LEVEL_FULL : LEVEL_NONE;
  bool whole = !check->from.value && (!check->to.known || check->to.value == check->heaps);
  return whole && check->heaps == heaps ? check->level : LEVEL_NONE;
}

static enum level level_with_period(const struct check *check, const struct summary *summary) {
  struct periodicity ours = figures_period(summary->figure), theirs = check->established.period;
  if (theirs.period != ours.period || theirs.preperiod != ours.preperiod) return LEVEL_NONE;
  enum level level = level_for(check, summary->heaps);
  return level < LEVEL_FULL || check->established.proved ? level : LEVEL_NONE;
}

struct claims claims_of(const struct record *record, const struct summary *summary) {
  struct claims claims = {.by_window = summary->proved_in_window};
  if (record_unverified(record, summary->heaps))
    claims.imported = least(record->imported, summary->heaps);
  uint64_t inherited = least(record->inherited.heaps, summary->heaps);
  if (record_recomputed(record) < inherited) claims.inherited = inherited;
  bool periodic = summary->figure[FIGURE_PERIOD].known;
  for (size_t i = 0; !record->failed && i < record->checks; i++) {
    const struct check *check = &record->check[i];
    enum level level =
        periodic ? level_with_period(check, summary) : level_for(check, summary->heaps);
    if (!level || level < claims.level) continue;
    claims.level = level;
    claims.check = check;
  }
  if (claims.level == LEVEL_FULL && claims.check->heaps == summary->heaps)
    claims.depth = claims.check->established.depth;
  if (periodic && claims.check) {
    claims.period_proved = claims.level == LEVEL_FULL;
    claims.by_window = claims.check->established.by_window;
  }
  return claims;
}

const struct check *claims_furthest(const struct record *record) {
  const struct check *best = NULL;
  for (size_t i = 0; i < record->checks; i++) {
    const struct check *check = &record->check[i];
    if (level_for(check, check->heaps) &&
        (!best || check->heaps > best->heaps ||
         (check->heaps == best->heaps && check->level >= best->level)))
      best = check;
  }
  return best;
}

const char *claims_criterion(struct claims claims) {
  return claims.by_window ? "Flammenkamp's criterion" : "Guy and Smith's theorem";
}

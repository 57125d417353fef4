#include "kernel/tiled/knobs.h"

enum { LEARNED_DEPTH = 1 << 14 };

/* The marked levels make one set.  Empty ones follow, so that a level keeps its place, under which
 * the tiles have learned how many values to filter for. */
static struct row_sets climb(const struct ladder *ladder, unsigned marked, unsigned levels) {
  struct row_sets sets = {.count = (unsigned)least(levels, ladder->levels)};
  sets.set[0] = (struct row_set){SHARED, ladder_rows(ladder, 0, (unsigned)least(marked, levels))};
  for (unsigned level = 1; level < sets.count; level++)
    sets.set[level] = level < marked
                          ? (struct row_set){MARKED, {0}}
                          : (struct row_set){FILTERED, ladder_rows(ladder, level, level + 1)};
  return sets;
}

void knobs_apply(struct knobs knobs, const struct materials *materials, struct plan *plan) {
  bool filters = plan->hashes.place;
  plan->scarce = knobs.at[DEFER] ? materials->scarce : NULL;
  const struct ladder *rare = plan->scarce ? &materials->divided : &materials->rare;
  unsigned marked = filters ? (unsigned)knobs.at[RARE_MARKED] : MAX_LEVELS;
  plan->rare = climb(rare, marked, materials->rare.levels);
  plan->recent_look = marked < materials->rare.levels ? FILTERED : MARKED;
  if (plan->scarce)
    plan->rare.set[plan->rare.count++] =
        (struct row_set){DEFERRED, ladder_rows(rare, rare->levels - 1, rare->levels)};
  marked = (unsigned)knobs.at[WITNESS_ROWS];
  plan->witnesses = climb(&materials->witnesses, marked, marked);
  plan->run_span = materials->run_span;
  plan->witness_blocks =
      (unsigned)least((1U << knobs.at[WITNESS_BLOCKS]) / 2, plan->run_span / SCAN_BLOCK / 2);
  plan->most_filtered = 1U << knobs.at[MOST_FILTERED];
  plan->bound = materials->bounds[knobs.at[BOUND]];
  plan->ordered = knobs.at[ORDER] ? materials->ordered : 0;
  plan->order = materials->order;
  plan->learns_from = knobs.at[LEARN] && plan->classed ? LEARNED_DEPTH : 0;
}

bool knobs_turn(struct knobs *knobs, enum knob knob, int step) {
  static const int lowest[KNOBS] = {1}, highest[KNOBS] = {14, 14, 8, BOUNDS - 1, 1, 1, 1, 7};
  int at = knobs->at[knob] + step;
  if (at < lowest[knob] || at > highest[knob]) return false;
  knobs->at[knob] = at;
  return true;
}

struct knobs knobs_of(unsigned digits) {
  struct knobs knobs = USUAL_KNOBS;
  for (unsigned knob = 0; knob < KNOBS; knob++, digits /= 8)
    for (unsigned step = 0; step < 3 + digits % 8; step++)
      knobs_turn(&knobs, knob, step < 3 ? -1 : 1);
  return knobs;
}

static bool sets_agree(const struct row_sets *one, const struct row_sets *other) {
  return one->count == other->count && one->set[0].rows.count == other->set[0].rows.count;
}

bool plans_agree(const struct plan *one, const struct plan *other) {
  return sets_agree(&one->rare, &other->rare) && sets_agree(&one->witnesses, &other->witnesses) &&
         one->bound == other->bound && one->witness_blocks == other->witness_blocks &&
         one->most_filtered == other->most_filtered && one->ordered == other->ordered &&
         one->learns_from == other->learns_from;
}

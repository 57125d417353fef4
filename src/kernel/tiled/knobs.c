#include "kernel/tiled/knobs.h"

_Static_assert((int)MAX_LEVELS < (int)MAX_ROW_SETS, "each level is a set of rows");

enum { LEARNED_DEPTH = 1 << 14 };

/* The marked levels make one set.  Empty ones follow, so that a level keeps its place, under which
 * the tiles have learned how many values to filter for. */
static struct row_sets sets_of_levels(const struct ranked_rows *ranked, unsigned marked,
                                      unsigned levels) {
  struct row_sets sets = {.count = (unsigned)least(levels, ranked->levels)};
  sets.set[0] = (struct row_set){SHARED, ranked_levels(ranked, 0, (unsigned)least(marked, levels))};
  for (unsigned level = 1; level < sets.count; level++)
    sets.set[level] = level < marked
                          ? (struct row_set){MARKED, {0}}
                          : (struct row_set){FILTERED, ranked_levels(ranked, level, level + 1)};
  return sets;
}

void knobs_apply(struct knobs knobs, const struct plan_ranking *ranking, struct plan *plan) {
  bool filters = plan->hashes.place;
  unsigned marked = filters ? (unsigned)knobs.at[RARE_MARKED] : MAX_LEVELS;
  plan->rare = sets_of_levels(&ranking->rare, marked, ranking->rare.levels);
  plan->recent_look = marked < ranking->rare.levels ? FILTERED : MARKED;
  marked = (unsigned)knobs.at[WITNESS_ROWS];
  plan->witnesses = sets_of_levels(&ranking->witnesses, marked, marked);
  plan->most_filtered = (1U << knobs.at[MOST_FILTERED]) / 2;
  plan->bound = ranking->bound;
  plan->ordered = knobs.at[ORDER] ? ranking->ordered : 0;
  plan->order = ranking->order;
  plan->learns_from = knobs.at[LEARN] && plan->classed ? LEARNED_DEPTH : 0;
}

bool knobs_turn(struct knobs *knobs, enum knob knob, int step) {
  static const int lowest[KNOBS] = {1}, highest[KNOBS] = {14, 14, 1, 1, 8};
  int at = knobs->at[knob] + step;
  if (at < lowest[knob] || at > highest[knob]) return false;
  knobs->at[knob] = at;
  return true;
}

/* The byte loops are as quick as a filter for all but a value or two, and the processors that have
 * them mark quickly too. */
struct knobs knobs_at_first(const struct primitives *primitives) {
  struct knobs knobs = USUAL_KNOBS;
  if (!byte_loops_of(primitives)) return knobs;
  knobs.at[RARE_MARKED] = 6;
  knobs.at[MOST_FILTERED] = 2;
  return knobs;
}

/* Without the byte loops, looking options up costs more the larger the values are, and filtering
 * does not.  Trials alone follow that too slowly, as one step of the knob gains little. */
void knobs_fit_sweep(struct knobs *knobs, const struct primitives *primitives, unsigned max_value) {
  if (byte_loops_of(primitives)) return;
  while (16U << knobs->at[MOST_FILTERED] <= max_value)
    if (!knobs_turn(knobs, MOST_FILTERED, 1)) return;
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
         one->most_filtered == other->most_filtered && one->ordered == other->ordered &&
         one->learns_from == other->learns_from;
}

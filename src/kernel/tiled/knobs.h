/* The plans that can be made from one ranking of the rows, each by a setting of a few knobs. */
#ifndef OCTAB_KNOBS_H
#define OCTAB_KNOBS_H

#include "kernel/rank.h"
#include "kernel/tiled/plan.h"

enum knob {
  RARE_MARKED,  /* levels of rare rows */
  WITNESS_ROWS, /* levels of witness rows, which are marked */
  ORDER,        /* this and the next are 0 or 1 */
  LEARN,
  MOST_FILTERED, /* its bit width */
  KNOBS,
};

struct knobs {
  int at[KNOBS];
};

#define USUAL_KNOBS ((struct knobs){{4, 4, 1, 0, 6}})

struct plan_ranking {
  struct ranked_rows rare, witnesses;
  unsigned bound;
  unsigned ordered;
  uint16_t order[MAX_ORDERED];
};

/* Sets what the knobs decide.  The plan then borrows from the ranking. */
void knobs_apply(struct knobs knobs, const struct plan_ranking *ranking, struct plan *plan);

/* The knobs that use all the ranked rows. */
#define KNOBS_FOR_ALL ((struct knobs){{4, MAX_LEVELS, 1, 0, 6}})

/* Where tuning starts. */
struct knobs knobs_at_first(const struct primitives *primitives);

/* Raises MOST_FILTERED to keep up with the largest value of a sweep. */
void knobs_fit_sweep(struct knobs *knobs, const struct primitives *primitives, unsigned max_value);

/* Each octal digit sets a knob, from three steps under the usual; the last digit sets the first. */
struct knobs knobs_of(unsigned digits);

/* Turns a knob one step either way.  False if it goes no further. */
bool knobs_turn(struct knobs *knobs, enum knob knob, int step);

/* Whether two plans from the same ranking are one. */
bool plans_agree(const struct plan *one, const struct plan *other);

#endif

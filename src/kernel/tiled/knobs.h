/* The plans that can be made from one ranking of the rows, each by a setting of a few knobs. */
#ifndef OCTAB_KNOBS_H
#define OCTAB_KNOBS_H

#include "kernel/tiled/rank.h"

enum knob {
  RARE_MARKED,    /* levels of rare rows */
  WITNESS_ROWS,   /* levels of witness rows, which are marked */
  WITNESS_BLOCKS, /* the bit width of their number */
  BOUND,          /* which of `bounds` */
  ORDER,          /* this and the next two are 0 or 1 */
  DEFER,
  LEARN,
  MOST_FILTERED, /* its logarithm */
  KNOBS,
};

struct knobs {
  int at[KNOBS];
};

#define USUAL_KNOBS ((struct knobs){{4, 3, 2, 1, 1, 0, 0, 5}})

enum { BOUNDS = 3 };

struct materials {
  struct ladder rare, divided, witnesses;
  struct scarce *scarce;   /* with `divided`, or NULL if no rows can be deferred */
  unsigned bounds[BOUNDS]; /* rising; fewer and fewer heaps lie past them */
  unsigned ordered;
  uint16_t order[MAX_ORDERED];
  uint64_t run_span;
};

/* Sets what the knobs decide.  The plan then borrows from the materials. */
void knobs_apply(struct knobs knobs, const struct materials *materials, struct plan *plan);

/* Each octal digit sets a knob, from three steps under the usual; the last digit sets the first. */
struct knobs knobs_of(unsigned digits);

/* Turns a knob one step either way.  False if it goes no further. */
bool knobs_turn(struct knobs *knobs, enum knob knob, int step);

/* Whether two plans from the same materials are one. */
bool plans_agree(const struct plan *one, const struct plan *other);

#endif

/* Chooses among plans by timing them at their work.  During a trial every other tile follows a
 * rival plan, with one knob turned; if that is the faster it takes over.  So the machine's drift
 * falls on both alike, and a trial costs only what the loser is behind. */
#ifndef OCTAB_TUNE_H
#define OCTAB_TUNE_H

#include "kernel/tiled/planner.h"

/* Outlasts any one plan. */
struct tuner {
  struct knobs knobs, rival;
  unsigned knob, idle; /* the one being tried; how many in a row have gained nothing */
  int step;
  bool promising;      /* the rival has won once, narrowly */
  bool gained, second; /* by that knob; this is the second round since a pause */
  double busy, owed;   /* seconds of trials in this round; of pause before the next */

  unsigned trial_tiles; /* for each side; 0 for no trials */
  unsigned trials;      /* begun so far */
  bool trying, rivals_turn;
  unsigned timed[2]; /* tiles of this trial: of the best plan, and of the rival */
  double seconds[2];
};

/* How one tile is to be done. */
struct assignment {
  struct knobs knobs;
  unsigned trial; /* its number; 0 for none */
  bool rival;
};

/* Gives up any trial, since the plan is new. */
void tuner_restart(struct tuner *tuner, unsigned trial_tiles);

struct assignment tuner_assign(struct tuner *tuner, const struct planned *planned);

/* Takes the seconds that a whole tile took. */
void tuner_note(struct tuner *tuner, struct assignment assignment, double seconds);

#endif

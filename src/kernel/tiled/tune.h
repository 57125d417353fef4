/* Chooses among plans by timing them at their work.  For a short batch, every other tile follows a
 * rival plan, with one knob turned; if it is the faster it takes over.  So the machine's drift
 * falls on both alike, and a trial costs only what the loser is behind. */
#ifndef OCTAB_TUNE_H
#define OCTAB_TUNE_H

#include "kernel/tiled/knobs.h"

/* Outlasts any one plan. */
struct tuner {
  struct knobs knobs, rival;
  unsigned knob, idle; /* the one being tried; how many in a row have gained nothing */
  int step;
  bool promising;      /* the rival has won once, narrowly */
  bool gained, second; /* by that knob; this is the second round since a rest */
  double busy, owed;   /* seconds of trials in this round; of rest before the next */
};

#define NEW_TUNER ((struct tuner){.knobs = USUAL_KNOBS, .step = 1})

/* False if no trial is due. */
bool tuner_propose(struct tuner *tuner, const struct materials *materials, const struct plan *best,
                   struct plan *rival);

/* Takes the seconds for a tile under each.  True if the rival has won. */
bool tuner_judge(struct tuner *tuner, double best, double rival);

/* Notes a batch, which was a trial or not. */
void tuner_note(struct tuner *tuner, bool trial, double seconds);

#endif

#include "kernel/tiled/tune.h"

/* Once a whole round of the knobs has gained nothing, trials pause for so many times as long. */
enum { PAUSE = 4 };

static void move_on(struct tuner *tuner) {
  if (tuner->step > 0 && !tuner->gained) {
    tuner->step = -1;
    return;
  }
  tuner->idle = tuner->gained ? 0 : tuner->idle + 1;
  tuner->knob = (tuner->knob + 1) % KNOBS;
  tuner->step = 1;
  tuner->gained = false;
  /* Noise wins a trial now and then, so a second round ends in a pause whatever it gained. */
  if (tuner->knob == 0 && (tuner->idle >= KNOBS || tuner->second)) {
    tuner->owed = PAUSE * tuner->busy;
    tuner->busy = 0;
  }
  if (tuner->knob == 0) tuner->second = tuner->owed <= 0;
}

/* False if no trial is due. */
static bool choose_rival(struct tuner *tuner, const struct planned *planned) {
  if (tuner->owed > 0) return false;
  struct plan best = planned->plan, rival = best;
  knobs_apply(tuner->knobs, &planned->ranking, &best);
  for (unsigned tries = 0; tries < 2 * KNOBS && tuner->owed <= 0; tries++, move_on(tuner))
    for (tuner->rival = tuner->knobs; knobs_turn(&tuner->rival, tuner->knob, tuner->step);) {
      knobs_apply(tuner->rival, &planned->ranking, &rival);
      if (!plans_agree(&rival, &best)) return true;
    }
  return false;
}

void tuner_restart(struct tuner *tuner, unsigned trial_tiles) {
  tuner->trial_tiles = trial_tiles;
  tuner->trying = false;
}

struct assignment tuner_assign(struct tuner *tuner, const struct planned *planned) {
  if (!tuner->trying && tuner->trial_tiles && choose_rival(tuner, planned)) {
    tuner->trying = true;
    tuner->trials++;
    for (int side = 0; side < 2; side++) tuner->seconds[side] = tuner->timed[side] = 0;
  }
  if (!tuner->trying) return (struct assignment){.knobs = tuner->knobs};
  bool rival = tuner->rivals_turn = !tuner->rivals_turn;
  return (struct assignment){rival ? tuner->rival : tuner->knobs, tuner->trials, rival};
}

/* Takes the seconds for a tile under each. */
static void judge(struct tuner *tuner, double best, double rival) {
  /* Tiles differ, so a narrow win must be repeated. */
  bool wins = rival < 0.98 * best;
  tuner->promising = wins && !tuner->promising && rival > 0.85 * best;
  tuner->trying = false;
  if (!wins) move_on(tuner);
  if (!wins || tuner->promising) return;
  tuner->knobs = tuner->rival;
  tuner->gained = true;
}

void tuner_note(struct tuner *tuner, struct assignment assignment, double seconds) {
  if (!assignment.trial) {
    if (tuner->owed > 0) tuner->owed -= seconds;
    return;
  }
  tuner->busy += seconds;
  if (!tuner->trying || assignment.trial != tuner->trials) return;
  tuner->timed[assignment.rival]++;
  tuner->seconds[assignment.rival] += seconds;
  if (least(tuner->timed[0], tuner->timed[1]) >= tuner->trial_tiles)
    judge(tuner, tuner->seconds[0] / tuner->timed[0], tuner->seconds[1] / tuner->timed[1]);
}

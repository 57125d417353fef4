#include "kernel/tiled/tune.h"

/* Once a whole round of the knobs has gained nothing, trials rest for so many times as long. */
enum { REST = 4 };

static void move_on(struct tuner *tuner) {
  if (tuner->step > 0 && !tuner->gained) {
    tuner->step = -1;
    return;
  }
  tuner->idle = tuner->gained ? 0 : tuner->idle + 1;
  tuner->knob = (tuner->knob + 1) % KNOBS;
  tuner->step = 1;
  tuner->gained = false;
  /* Noise wins a trial now and then, so a second round ends in a rest whatever it gained. */
  if (tuner->knob == 0 && (tuner->idle >= KNOBS || tuner->second)) {
    tuner->owed = REST * tuner->busy;
    tuner->busy = 0;
  }
  if (tuner->knob == 0) tuner->second = tuner->owed <= 0;
}

bool tuner_propose(struct tuner *tuner, const struct materials *materials, const struct plan *best,
                   struct plan *rival) {
  for (unsigned tries = 0; tries < 2 * KNOBS && tuner->owed <= 0; tries++, move_on(tuner))
    for (tuner->rival = tuner->knobs; knobs_turn(&tuner->rival, tuner->knob, tuner->step);) {
      *rival = *best;
      knobs_apply(tuner->rival, materials, rival);
      if (!plans_agree(rival, best)) return true;
    }
  return false;
}

bool tuner_judge(struct tuner *tuner, double best, double rival) {
  /* Tiles differ, so a narrow win must be repeated. */
  bool wins = rival < 0.98 * best;
  tuner->promising = wins && !tuner->promising && rival > 0.85 * best;
  if (!wins) move_on(tuner);
  if (!wins || tuner->promising) return false;
  tuner->knobs = tuner->rival;
  return tuner->gained = true;
}

void tuner_note(struct tuner *tuner, bool trial, double seconds) {
  if (trial)
    tuner->busy += seconds;
  else if (tuner->owed > 0)
    tuner->owed -= seconds;
}

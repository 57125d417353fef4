#include "kernel/tiled/tune.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "kernel/tiled/far.h"
#include "kernel/tiled/near.h"

/* A trial has about so many heaps, and all of them one in SHARE of those ahead. */
enum { LEAST_TRIAL = 256, MOST_TRIAL = 8192, SHARE = 48, FAIR_TRIALS = 16 };

struct experience no_experience(void) {
  struct experience experience = {.knobs = USUAL_KNOBS};
  for (unsigned group = 0; group < GROUPS; group++) experience.nominees[group] = 24;
  return experience;
}

struct bench {
  const struct sample *sample;
  const struct materials *materials;
  struct tile tile;
  uint64_t heaps, trials_left;
  struct watch watch;
};

/* Other work on the machine does not count. */
static double thread_seconds(void) {
  struct timespec now;
  (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The seconds that the plan takes; it is given up once they pass `limit`. */
static double trial(struct bench *bench, const struct plan *plan, double limit) {
  const struct ledger *ledger = bench->sample->ledger;
  struct batch batch = {&ledger->game,
                        &ledger->table,
                        &ledger->rare,
                        plan,
                        ledger->table.heaps - bench->heaps,
                        ledger->table.heaps,
                        .far_stages = MAX_STAGES};
  struct frontier frontier = {.heaps = batch.from};
  bench->trials_left--;
  bench->tile.learned_count = 0;
  double start = thread_seconds();
  while (frontier.heaps < batch.to) {
    tile_begin(&batch, &bench->tile, frontier.heaps);
    far_step(&batch, &bench->tile, &bench->watch);
    if (near_step(&batch, &bench->tile, &frontier, &bench->watch) != FINISHED ||
        thread_seconds() - start > limit)
      return INFINITY;
  }
  return thread_seconds() - start;
}

/* True if it gained.  The machine's speed drifts, so the best plan is timed afresh for each knob.
 */
static bool try_knob(struct bench *bench, enum knob knob, struct knobs *knobs, struct plan *best,
                     double *seconds) {
  bool gained = false, fresh = false;
  for (int step = 1; step >= -1 && !gained; step -= 2)
    for (struct knobs turned = *knobs; bench->trials_left > 1 && knobs_turn(&turned, knob, step);) {
      struct plan plan = *best;
      knobs_apply(turned, bench->materials, &plan);
      if (plans_agree(&plan, best)) continue;
      if (!fresh) *seconds = trial(bench, best, INFINITY);
      fresh = true;
      double taken = trial(bench, &plan, *seconds);
      if (taken >= 0.98 * *seconds) break;
      *knobs = turned;
      *best = plan;
      *seconds = taken;
      gained = true;
    }
  return gained;
}

double tune(const struct sample *sample, const struct materials *materials,
            struct experience *experience, struct plan *plan) {
  knobs_apply(experience->knobs, materials, plan);
  uint64_t budget = sample->means.ahead / SHARE;
  struct bench bench = {sample, materials, .watch = {.stop = sample->stop}};
  bench.heaps = round_up(
      most(LEAST_TRIAL - MAX_DIGITS, least(budget / FAIR_TRIALS / 2, MOST_TRIAL)), plan->heaps);
  bench.trials_left = least(budget / bench.heaps, 4 * FAIR_TRIALS);
  double seconds = INFINITY;
  if (bench.trials_left >= 3 && bench.heaps <= sample->span &&
      tile_create(&bench.tile, plan, experience->nominees)) {
    seconds = trial(&bench, plan, INFINITY);
    for (unsigned idle = 0; idle < KNOBS && bench.trials_left > 1 && seconds < INFINITY; idle++)
      if (try_knob(&bench, experience->next_knob++ % KNOBS, &experience->knobs, plan, &seconds))
        idle = 0;
    memcpy(experience->nominees, bench.tile.nominees, sizeof experience->nominees);
  }
  tile_free(&bench.tile);
  return seconds < INFINITY ? seconds / (double)bench.heaps : 0;
}

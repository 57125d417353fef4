#include "kernel/tiled/tune.h"

#include <math.h>
#include <string.h>
#include <time.h>

#include "kernel/tiled/far.h"
#include "kernel/tiled/near.h"

/* Trials take up to one in SHARE of the heaps ahead.  A comparison has at least two tiles. */
enum { SHARE = 40, MOST_HEAPS = 4096, FAIR_COMPARISONS = 10, MOST_COMPARISONS = 30 };

struct experience no_experience(void) {
  struct experience experience = {.knobs = USUAL_KNOBS};
  for (unsigned group = 0; group < GROUPS; group++) experience.nominees[group] = 24;
  return experience;
}

struct bench {
  const struct sample *sample;
  const struct materials *materials;
  struct tile tile[2]; /* of the best plan so far, and of its rival */
  uint64_t tiles, comparisons_left;
  uint64_t next;         /* the number of the next tile, back from the end of the table */
  double seconds, heaps; /* of the best plan, lately */
  struct watch watch;
};

/* Other work on the machine does not count. */
static double thread_seconds(void) {
  struct timespec now;
  (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double time_tile(struct bench *bench, const struct plan *plan, struct tile *tile) {
  const struct ledger *ledger = bench->sample->ledger;
  uint64_t to = ledger->table.heaps - (bench->sample->span / plan->heaps - 1 -
                                       bench->next % (bench->sample->span / plan->heaps)) *
                                          plan->heaps;
  struct batch batch = {
      &ledger->game,           &ledger->table, &ledger->rare, plan, to - plan->heaps, to,
      .far_stages = MAX_STAGES};
  struct frontier frontier = {.heaps = batch.from};
  double start = thread_seconds();
  tile_begin(&batch, tile, batch.from);
  far_step(&batch, tile, &bench->watch);
  near_step(&batch, tile, &frontier, &bench->watch);
  return thread_seconds() - start;
}

/* The machine's speed drifts, so the two take each tile in turn; and the second finds the cache
 * warm, so they change places.  A rival far behind is given up. */
static bool rival_wins(struct bench *bench, const struct plan *plans) {
  double seconds[2] = {0};
  uint64_t done = 0;
  bench->comparisons_left--;
  /* A level that was marked until now needs more nominees than the next. */
  float *nominees =
      memcpy(bench->tile[1].nominees, bench->tile[0].nominees, sizeof bench->tile->nominees);
  for (unsigned i = plans[1].rare.count; i-- > 0;)
    if (plans[1].rare.set[i].look == FILTERED && plans[0].rare.set[i].look != FILTERED)
      nominees[i] = fminf(3 * nominees[i + 1], 1024);
  bench->tile[0].learned_count = bench->tile[1].learned_count = 0;
  for (; done < bench->tiles && (done % 2 || seconds[1] <= 1.3 * seconds[0]); done++, bench->next++)
    for (uint64_t turn = done; turn < done + 2; turn++)
      seconds[turn % 2] += time_tile(bench, &plans[turn % 2], &bench->tile[turn % 2]);
  bool wins = seconds[1] < 0.97 * seconds[0] && !bench->watch.stopped;
  if (wins) memcpy(bench->tile[0].nominees, nominees, sizeof bench->tile->nominees);
  bench->seconds = bench->seconds / 2 + seconds[wins];
  bench->heaps = bench->heaps / 2 + (double)(done * plans->heaps);
  return wins;
}

/* True if it gained. */
static bool try_knob(struct bench *bench, enum knob knob, struct knobs *knobs, struct plan *best) {
  bool gained = false;
  for (int step = -1; step <= 1 && !gained; step += 2)
    for (struct knobs turned = *knobs;
         bench->comparisons_left && knobs_turn(&turned, knob, step);) {
      struct plan plans[2] = {*best, *best};
      knobs_apply(turned, bench->materials, &plans[1]);
      if (plans_agree(&plans[0], &plans[1])) continue;
      if (!rival_wins(bench, plans)) break;
      *knobs = turned;
      *best = plans[1];
      gained = true;
    }
  return gained;
}

double tune(const struct sample *sample, const struct materials *materials,
            struct experience *experience, struct plan *plan) {
  knobs_apply(experience->knobs, materials, plan);
  uint64_t budget = sample->means.ahead / SHARE / 2;
  struct bench bench = {sample, materials, .watch = {.stop = sample->stop}};
  bench.tiles = round_up(1 + least(budget / FAIR_COMPARISONS, MOST_HEAPS) / plan->heaps, 2);
  bench.comparisons_left = least(budget / bench.tiles / plan->heaps, MOST_COMPARISONS);
  if (bench.comparisons_left && plan->heaps <= sample->span &&
      tile_create(&bench.tile[0], plan, experience->nominees) &&
      tile_create(&bench.tile[1], plan, experience->nominees)) {
    /* This warms the cache, and lets the nominees settle. */
    for (; bench.next < least(bench.comparisons_left, 16); bench.next++)
      time_tile(&bench, plan, bench.tile);
    for (unsigned idle = 0; idle < KNOBS && bench.comparisons_left && !bench.watch.stopped; idle++)
      if (try_knob(&bench, experience->next_knob++ % KNOBS, &experience->knobs, plan)) idle = 0;
    memcpy(experience->nominees, bench.tile[0].nominees, sizeof experience->nominees);
  }
  tile_free(&bench.tile[0]);
  tile_free(&bench.tile[1]);
  return bench.heaps ? bench.seconds / bench.heaps : 0;
}

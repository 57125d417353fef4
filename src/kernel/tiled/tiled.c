#include "kernel/tiled/tiled.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/quantity.h"
#include "kernel/tiled/distant.h"
#include "kernel/tiled/pipeline.h"
#include "kernel/tiled/planner.h"
#include "kernel/tiled/tune.h"

_Static_assert((int)LEAST_TILED >= (int)LEAST_PLANNED, "a plan needs that many heaps");

enum { NEW_RARE_HEAPS = 4096, LEAST_FAR_STAGES = 2, LONGEST_BATCH = 3 /* seconds */ };

struct tiled {
  struct ledger *ledger;
  struct means means;
  struct planned planned;
  struct pipeline *pipeline; /* NULL while there is no plan */
  uint64_t deepest_row;

  /* The rest bears on speed alone. */
  struct tuner tuner[2]; /* of sweeps, and of plans with a class */
  float nominees[2][QUOTAS];
  unsigned indices[2]; /* for which those were learned */
  unsigned fed, far_stages;
  struct {
    uint64_t heaps, rares;
    uint64_t followed;          /* the heaps when the bound was last fitted */
    double planning, far, near; /* seconds */
    double pace;                /* seconds for a heap, early on */
    bool slowed;
  } since;
};

struct tiled *tiled_create(struct ledger *ledger) {
  struct tiled *tiled = malloc(sizeof *tiled);
  if (!tiled) return NULL;
  *tiled = (struct tiled){ledger, .tuner = {NEW_TUNER, NEW_TUNER}, .far_stages = 10};
  return tiled;
}

/* The near step grows with the cut, and so with the threads. */
void tiled_drop_plan(struct tiled *tiled) {
  const struct plan *plan = &tiled->planned.plan;
  if (tiled->pipeline)
    memcpy(tiled->nominees[plan->classed], pipeline_tile(tiled->pipeline)->nominees,
           sizeof *tiled->nominees);
  if (tiled->pipeline && tiled->since.near > 0)
    tiled->fed = (unsigned)fmin(
        0.8 + sqrt((1 + tiled->since.far / tiled->since.near) * plan->threads), UINT16_MAX);
  pipeline_free(tiled->pipeline);
  tiled->pipeline = NULL;
  tiled->deepest_row = 0;
  planned_free(&tiled->planned);
}

void tiled_free(struct tiled *tiled) {
  if (tiled) tiled_drop_plan(tiled);
  free(tiled);
}

static uint64_t deepest_row(const struct row_sets *sets) {
  uint64_t deepest = 0;
  for (const struct row_set *set = sets->set; set < sets->set + sets->count; set++)
    for (size_t row = 0; row < set->rows.count; row++) deepest = most(deepest, set->rows.back[row]);
  return deepest;
}

/* Every plan passes through here before any tile follows it. */
static bool check(struct tiled *tiled, const struct plan *plan, struct failure *failure) {
  const char *flaw = plan_flaw(plan, tiled->ledger);
  tiled->deepest_row = most(tiled->deepest_row, deepest_row(&plan->witnesses));
  return !flaw || fail(failure, STATUS_RESOURCES, "the kernel refused its own plan: %s", flaw);
}

bool tiled_plan(struct tiled *tiled, struct means means, struct stop stop,
                struct failure *failure) {
  const struct ledger *ledger = tiled->ledger;
  const struct plan *plan = &tiled->planned.plan;
  struct knobs knobs = means.knobs ? knobs_of(means.knobs) : tiled->tuner[ledger->listed].knobs;
  double start = clock_seconds();
  tiled_drop_plan(tiled);
  unsigned fed = tiled->fed ? tiled->fed : 2 + (unsigned)sqrt((double)ledger_rows(ledger) / 64);
  if (!plan_table(ledger, means, fed, knobs, &tiled->planned, stop, failure)) return false;
  if (!check(tiled, plan, failure)) return false;
  /* Each level or stage leaves about half as many values missing as the one before. */
  for (unsigned quota = 0; tiled->indices[plan->classed] != plan->indices && quota < QUOTAS;
       quota++) {
    int group = (int)(quota % GROUPS);
    tiled->nominees[plan->classed][quota] = fmaxf(
        4, ldexpf((float)plan->indices, group < FIRST_STAGE ? -group : FIRST_STAGE - 3 - group));
  }
  tiled->indices[plan->classed] = plan->indices;
  tiled->pipeline = pipeline_create(plan, tiled->nominees[plan->classed]);
  tiled->means = means;
  memset(&tiled->since, 0, sizeof tiled->since);
  tiled->since.heaps = tiled->since.followed = ledger->table.heaps;
  tiled->since.rares = ledger->rare.count;
  tiled->since.planning = clock_seconds() - start;
  return tiled->pipeline || fail(failure, STATUS_RESOURCES, "out of memory for tiles");
}

bool tiled_holds(const struct tiled *tiled) {
  const struct ledger *ledger = tiled->ledger;
  const struct plan *plan = &tiled->planned.plan;
  const struct scarce *scarce = tiled->planned.materials.scarce;
  return tiled->pipeline && tally_max_value(&ledger->tally) < plan->limit &&
         (!scarce || scarce_has_room(scarce)) && ledger->table.heaps < 2 * tiled->since.heaps &&
         ledger->rare.count < tiled->since.rares * 3 / 2 + 64 && !tiled->since.slowed;
}

/* Scanning ahead is wasted on a value that a near split then gives.  In a nearly periodic table
 * that can be most of it, and each such scan goes through every split. */
static void learn_from(struct tiled *tiled, const struct frontier *frontier, struct outcome outcome,
                       uint64_t heaps) {
  if (3 * frontier->wasted > outcome.scanned + 1024 * heaps)
    tiled->far_stages = (unsigned)most(tiled->far_stages, LEAST_FAR_STAGES + 2) - 2;
  else if ((uint64_t)SCAN_BLOCK << tiled->far_stages < frontier->heaps)
    tiled->far_stages++;
  tiled->since.far += outcome.seconds[0] + outcome.seconds[1] - outcome.near_seconds;
  tiled->since.near += outcome.near_seconds;
  /* A table that changes its ways is planned afresh, once that costs little beside the loss. */
  double spent = tiled->since.far + tiled->since.near,
         done = (double)(frontier->heaps - tiled->since.heaps);
  if (spent < 0.1 + 4 * tiled->since.planning || tiled->since.pace <= 0)
    tiled->since.pace = spent / fmax(done, 1);
  tiled->since.slowed = !tiled->means.knobs && spent > 2 * done * tiled->since.pace &&
                        spent > 0.5 + 32 * tiled->since.planning;
}

static bool check_distant(const struct tiled *tiled, struct failure *failure) {
  const struct ledger *ledger = tiled->ledger;
  size_t rows = ledger->rare.count - tiled->planned.plan.recent;
  if (!ledger->table.tail_from ||
      distant_memory(rows, tiled->planned.plan.lanes) <= tiled->means.spare / 2)
    return true;
  return fail(failure, STATUS_RESOURCES,
              "%s rare heaps lie beyond the part of the table that fits; raise memory by %s",
              count_text(rows).text,
              size_text(4 * (ledger->table.heaps + tiled->means.ahead -
                             least(ledger->table.capacity, ledger->table.heaps)))
                  .text);
}

static bool run(struct tiled *tiled, const struct plan *rival, uint64_t to, double seconds,
                struct watch watch, struct outcome *outcome, struct failure *failure) {
  struct ledger *ledger = tiled->ledger;
  const struct plan *plan = &tiled->planned.plan;
  struct batch batches[2] = {{&ledger->game, &ledger->table, &ledger->rare, plan,
                              ledger->table.heaps, to, .far_stages = tiled->far_stages}};
  struct frontier frontier = {
      batches->from, ledger->table.codes, &ledger->rare, tiled->planned.materials.scarce, 0, 0};
  void *copies = NULL;
  bool done =
      rare_reserve(&ledger->rare, NEW_RARE_HEAPS, failure) && check_distant(tiled, failure) &&
      distant_copy(batches, &ledger->table, tiled->means.spare / 4, &copies, watch.stop, failure);
  if (done) {
    batches[1] = batches[0];
    batches[1].plan = rival;
    *outcome = pipeline_run(tiled->pipeline, batches, seconds, &frontier, watch);
    ledger->depth = most(most(ledger->depth, frontier.depth), most(plan->cut, tiled->deepest_row));
    learn_from(tiled, &frontier, *outcome, frontier.heaps - batches->from);
    done = ledger_count(ledger, frontier.heaps, failure);
  }
  free(copies);
  return done && (!outcome->stopped || fail(failure, STATUS_STOPPED, "stopped"));
}

/* Threads fall idle as a batch drains, so one of slow tiles goes on for longer. */
static bool run_batch(struct tiled *tiled, uint64_t to, double seconds, struct stop stop,
                      struct outcome *outcome, struct failure *failure) {
  struct plan *plan = &tiled->planned.plan, rival;
  struct tuner *tuner = &tiled->tuner[plan->classed];
  uint64_t from = tiled->ledger->table.heaps;
  if (!tiled->means.knobs &&
      from > tiled->since.followed + most(tiled->since.followed / 256, 4096)) {
    tiled->since.followed = from;
    if (planned_follow(tiled->ledger, tuner->knobs, &tiled->planned) &&
        !check(tiled, plan, failure))
      return false;
  }
  uint64_t tiles =
      round_up(most(least(tiled->means.ahead / plan->heaps / 64, 128), 4 * plan->tiles), 2);
  bool trial = !tiled->means.knobs && from + tiles * plan->heaps <= to &&
               tuner_propose(tuner, &tiled->planned.materials, plan, &rival);
  double tile_seconds = tiled->since.pace * plan->heaps;
  if (trial
          ? !check(tiled, &rival, failure) ||
                !run(tiled, &rival, from + tiles * plan->heaps, LONGEST_BATCH,
                     (struct watch){.stop = stop}, outcome, failure)
          : !run(tiled, plan, to, fmin(seconds, fmin(fmax(0.1, 64 * tile_seconds), LONGEST_BATCH)),
                 (struct watch){.stop = stop}, outcome, failure))
    return false;
  tuner_note(tuner, trial, outcome->seconds[0] + outcome->seconds[1]);
  uint64_t odd = outcome->tiles / 2, even = outcome->tiles - odd;
  if (trial && odd &&
      tuner_judge(tuner, outcome->seconds[0] / (double)even, outcome->seconds[1] / (double)odd))
    *plan = rival;
  return true;
}

bool tiled_extend(struct tiled *tiled, uint64_t heaps, double seconds, struct stop stop,
                  struct failure *failure) {
  struct table *table = &tiled->ledger->table;
  struct outcome outcome;
  if (!run_batch(tiled, least(heaps, 2 * tiled->since.heaps), seconds, stop, &outcome, failure))
    return false;
  if (outcome.finish == BLOCKED &&
      (!run(tiled, &tiled->planned.plan, table->heaps + 1, 0,
            (struct watch){stop, .table = table, .failure = failure}, &outcome, failure) ||
       outcome.finish == BLOCKED))
    return false;
  if (outcome.finish != OVERFLOWED) return true;
  return fail(failure, STATUS_RESOURCES,
              "the value of heap %" PRIu64 " passes 65,535, the largest that a table holds",
              table->heaps);
}

struct tiled_method tiled_method(const struct tiled *tiled) {
  const struct plan *plan = &tiled->planned.plan;
  if (!tiled->pipeline) return (struct tiled_method){0};
  struct tiled_method method = {plan->threads, plan->lanes, plan->bound,
                                .learned_rows = pipeline_tile(tiled->pipeline)->learned_count,
                                .deepest_witness = tiled->deepest_row};
  if (tiled->ledger->table.tail_from)
    method.distant_rows = tiled->ledger->rare.count - plan->recent;
  for (const struct row_set *set = plan->rare.set; set < plan->rare.set + plan->rare.count; set++) {
    if (set->look == FILTERED) method.filtered_rows += set->rows.count;
    if (set->look == DEFERRED) method.deferred_rows += set->rows.count;
  }
  return method;
}

#include "kernel/tiled/tiled.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/quantity.h"
#include "kernel/tiled/distant.h"
#include "kernel/tiled/pipeline.h"

enum { NEW_RARE_HEAPS = 4096, LEAST_FAR_STAGES = 2, LONGEST_BATCH = 3 /* seconds */ };

struct tiled {
  struct table_state *state;
  struct resources resources;
  struct planned planned;
  struct pipeline *pipeline; /* NULL while there is no plan */

  /* The rest bears on speed alone. */
  struct tuner tuner[2]; /* of sweeps, and of plans with a class */
  float quota[2][GROUPS];
  unsigned indices[2]; /* for which those were learned */
  unsigned far_stages;
  struct {
    uint64_t heaps, rares;
    uint64_t followed;      /* the heaps when the bound was last fitted */
    double planning, spent; /* seconds */
    double pace;            /* seconds for a heap, early on */
    bool stale;
  } since;
};

struct tiled *tiled_create(struct table_state *state) {
  struct tiled *tiled = malloc(sizeof *tiled);
  if (!tiled) return NULL;
  *tiled = (struct tiled){state, .far_stages = 10};
  return tiled;
}

void tiled_drop_plan(struct tiled *tiled) {
  const struct plan *plan = &tiled->planned.plan;
  if (tiled->pipeline)
    memcpy(tiled->quota[plan->classed], pipeline_tile(tiled->pipeline)->quota,
           sizeof *tiled->quota);
  pipeline_free(tiled->pipeline);
  tiled->pipeline = NULL;
  planned_free(&tiled->planned);
}

void tiled_free(struct tiled *tiled) {
  if (tiled) tiled_drop_plan(tiled);
  free(tiled);
}

bool tiled_plan(struct tiled *tiled, struct resources resources, struct stop stop,
                struct failure *failure) {
  struct table_state *state = tiled->state;
  const struct plan *plan = &tiled->planned.plan;
  struct tuner *tuner = &tiled->tuner[state->listed];
  if (!tuner->step) *tuner = (struct tuner){knobs_at_first(state->table.primitives), .step = 1};
  if (!state->listed)
    knobs_fit_sweep(&tuner->knobs, state->table.primitives, tally_max_value(&state->tally));
  if (resources.knobs) tuner->knobs = knobs_of(resources.knobs);
  double start = workers_clock(resources.workers);
  tiled_drop_plan(tiled);
  if (!plan_table(state, resources, tuner->knobs, &tiled->planned, stop, failure)) return false;
  tuner_restart(tuner, resources.knobs
                           ? 0
                           : (unsigned)most(least(resources.ahead / plan->heaps / 128, 64), 4));
  /* Each level or stage leaves about half as many values missing as the one before. */
  for (int group = 0; tiled->indices[plan->classed] != plan->indices && group < GROUPS; group++)
    tiled->quota[plan->classed][group] = fmaxf(
        4, ldexpf((float)plan->indices, group < FIRST_STAGE ? -group : FIRST_STAGE - 3 - group));
  tiled->indices[plan->classed] = plan->indices;
  tiled->pipeline = pipeline_create(state, &tiled->planned, tiled->quota[plan->classed], failure);
  tiled->resources = resources;
  memset(&tiled->since, 0, sizeof tiled->since);
  tiled->since.heaps = tiled->since.followed = state->table.heaps;
  tiled->since.rares = state->rare.count;
  tiled->since.planning = (workers_clock(resources.workers) - start) * plan->threads;
  return tiled->pipeline;
}

bool tiled_holds(const struct tiled *tiled) {
  const struct table_state *state = tiled->state;
  const struct plan *plan = &tiled->planned.plan;
  return tiled->pipeline && plan->classed == state->listed &&
         tally_max_value(&state->tally) < plan->limit &&
         state->table.heaps < 2 * tiled->since.heaps &&
         state->rare.count < tiled->since.rares * 3 / 2 + 64 && !tiled->since.stale;
}

/* Scanning ahead is wasted on a value that a near split then gives.  In a nearly periodic table
 * that can be most of it, and each such scan goes through every split. */
static void learn_from(struct tiled *tiled, struct outcome outcome, uint64_t from) {
  uint64_t heaps = tiled->state->table.heaps;
  if (tiled->planned.plan.classed) {
    if (3 * outcome.wasted > outcome.scanned + 1024 * (heaps - from))
      tiled->far_stages = (unsigned)most(tiled->far_stages, LEAST_FAR_STAGES + 2) - 2;
    else if ((uint64_t)SCAN_BLOCK << tiled->far_stages < heaps)
      tiled->far_stages++;
  }
  /* A plan is stale once heaps take twice as long as they did.  A sweep's plan is also stale once
   * the table has grown: its order of blocks then lacks the splits near the middle, which give
   * values that others seldom do.  Either way, a new plan waits until its cost is small. */
  double spent = tiled->since.spent += outcome.seconds, done = (double)(heaps - tiled->since.heaps);
  if (spent < 0.1 + 4 * tiled->since.planning || tiled->since.pace <= 0)
    tiled->since.pace = spent / fmax(done, 1);
  bool slowed = spent > 0.5 && spent > 2 * done * tiled->since.pace,
       grown = !tiled->planned.plan.classed && 16 * done > (double)tiled->since.heaps;
  tiled->since.stale =
      !tiled->resources.knobs && (slowed || grown) && spent > 0.1 + 32 * tiled->since.planning;
}

static bool check_distant(const struct tiled *tiled, struct failure *failure) {
  const struct table_state *state = tiled->state;
  size_t rows = state->rare.count - tiled->planned.plan.recent;
  if (!state->table.tail_from ||
      distant_memory(rows, tiled->planned.plan.lanes) <= tiled->resources.spare / 2)
    return true;
  return fail(failure, STATUS_RESOURCES,
              "%s rare heaps lie beyond the part of the table that fits; raise memory by %s",
              count_text(rows).text,
              size_text(4 * (state->table.heaps + tiled->resources.ahead -
                             least(state->table.capacity, state->table.heaps)))
                  .text);
}

static bool run_batch(struct tiled *tiled, uint64_t to, double seconds, bool alone,
                      struct stop stop, struct outcome *outcome, struct failure *failure) {
  struct table_state *state = tiled->state;
  const struct plan *plan = &tiled->planned.plan;
  /* A sweep must scan every split in any case, to show that a heap's own value is absent. */
  struct batch batch = {&state->game,
                        &state->table,
                        &state->rare,
                        plan,
                        state->table.heaps,
                        to,
                        .far_stages = plan->classed ? tiled->far_stages : MAX_STAGES};
  void *copies = NULL;
  *outcome = (struct outcome){0};
  bool done =
      rare_reserve(&state->rare, NEW_RARE_HEAPS + state->rare.count / 8, failure) &&
      check_distant(tiled, failure) &&
      distant_copy(&batch, &state->table, tiled->resources.spare / 4, &copies, stop, failure) &&
      pipeline_run(tiled->pipeline,
                   (struct pipeline_job){batch, &tiled->tuner[plan->classed],
                                         tiled->resources.workers, seconds, alone, stop},
                   outcome, failure);
  free(copies);
  learn_from(tiled, *outcome, batch.from);
  return done;
}

bool tiled_extend(struct tiled *tiled, uint64_t heaps, double seconds, struct stop stop,
                  struct failure *failure) {
  struct table *table = &tiled->state->table;
  uint64_t followed = tiled->since.followed;
  if (!tiled->resources.knobs && table->heaps > followed + most(followed / 256, 4096)) {
    tiled->since.followed = table->heaps;
    planned_follow(tiled->state, &tiled->planned);
  }
  /* Threads fall idle as a batch ends, so one of slow tiles goes on for longer. */
  double tile_seconds = tiled->since.pace * tiled->planned.plan.heaps;
  seconds = fmin(seconds, fmin(fmax(0.1, 64 * tile_seconds), LONGEST_BATCH));
  struct outcome outcome;
  if (!run_batch(tiled, least(heaps, 2 * tiled->since.heaps), seconds, false, stop, &outcome,
                 failure))
    return false;
  if (outcome.finish == BLOCKED &&
      (!run_batch(tiled, table->heaps + 1, 0, true, stop, &outcome, failure) ||
       outcome.finish == BLOCKED))
    return false;
  if (outcome.finish != OVERFLOWED) return true;
  return fail(failure, STATUS_RESOURCES,
              "the value of heap %" PRIu64 " passes 65,535, the largest that a table holds",
              table->heaps);
}

struct kernel_method tiled_method(const struct tiled *tiled) {
  struct plan best = tiled->planned.plan, *plan = &best;
  knobs_apply(tiled->tuner[plan->classed].knobs, &tiled->planned.ranking, plan);
  struct kernel_method method = {"tiled",
                                 .threads = plan->threads,
                                 plan->bound,
                                 .deepest_witness = pipeline_deepest_row(tiled->pipeline),
                                 .tile = plan->lanes,
                                 .learned_rows = pipeline_tile(tiled->pipeline)->learned_count};
  if (tiled->state->table.tail_from) method.distant_rows = tiled->state->rare.count - plan->recent;
  for (const struct row_set *set = plan->rare.set; set < plan->rare.set + plan->rare.count; set++)
    if (set->look == FILTERED) method.filtered_rows += set->rows.count;
  return method;
}

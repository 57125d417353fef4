#include "kernel/tiled/pipeline.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/quantity.h"
#include "kernel/tiled/far.h"
#include "kernel/wavefront.h"

enum { CACHE_LINE = 64, CHUNK_HEAPS = 1 << 15, LEAD = 64 };

/* Holds one tile after another. */
struct place {
  alignas(CACHE_LINE) struct tile tile;
  struct assignment assignment;
  struct plan plan;
  struct batch batch;
  const char *flaw;
  uint64_t scanned;
  double seconds;
};

struct pipeline {
  struct table_state *state;
  const struct planned *planned;
  struct plan sound; /* with all the ranked rows, as it was checked */
  uint64_t deepest_row;
  unsigned places;
  struct pipeline_job job;
  uint64_t chunk_tiles;
  struct failure *failure;
  bool failed; /* in counting */

  /* These belong to the near step. */
  alignas(CACHE_LINE) struct table_growth growth;
  struct outcome outcome;
  const char *flaw;
  _Atomic uint64_t heaps, depth; /* as they stood after the last finished tile */
  struct place place[];
};

static uint64_t deepest_row(const struct row_sets *sets) {
  uint64_t deepest = 0;
  for (const struct row_set *set = sets->set; set < sets->set + sets->count; set++)
    for (size_t row = 0; row < set->rows.count; row++) deepest = most(deepest, set->rows.back[row]);
  return deepest;
}

static bool refuse(const char *flaw, struct failure *failure) {
  return fail(failure, STATUS_RESOURCES, "the kernel refused its own plan: %s", flaw);
}

static bool check_plan(struct pipeline *pipeline, struct failure *failure) {
  pipeline->sound = pipeline->planned->plan;
  knobs_apply(KNOBS_FOR_ALL, &pipeline->planned->ranking, &pipeline->sound);
  pipeline->deepest_row = deepest_row(&pipeline->sound.witnesses);
  const char *flaw = plan_flaw(&pipeline->sound, pipeline->state);
  return !flaw || refuse(flaw, failure);
}

struct pipeline *pipeline_create(struct table_state *state, struct planned *planned,
                                 const float quota[GROUPS], struct failure *failure) {
  const struct plan *plan = &planned->plan;
  size_t size = sizeof(struct pipeline) + plan->tiles * sizeof(struct place);
  struct pipeline *pipeline = aligned_alloc(CACHE_LINE, size);
  bool made = pipeline;
  if (made) *pipeline = (struct pipeline){.state = state, .planned = planned};
  while (made && pipeline->places < plan->tiles)
    made = tile_create(&pipeline->place[pipeline->places++].tile, plan, quota);
  if (made ? check_plan(pipeline, failure)
           : fail(failure, STATUS_RESOURCES, "out of memory for tiles"))
    return pipeline;
  pipeline_free(pipeline);
  return NULL;
}

void pipeline_free(struct pipeline *pipeline) {
  for (unsigned i = 0; pipeline && i < pipeline->places; i++) tile_free(&pipeline->place[i].tile);
  free(pipeline);
}

const struct tile *pipeline_tile(const struct pipeline *pipeline) {
  return &pipeline->place[0].tile;
}

uint64_t pipeline_deepest_row(const struct pipeline *pipeline) { return pipeline->deepest_row; }

static uint64_t first_heap(const struct pipeline *pipeline, uint64_t tile) {
  return pipeline->job.batch.from + tile * pipeline->sound.heaps;
}

static void begin(const struct pipeline *pipeline, struct place *place, uint64_t number,
                  struct search_state *search) {
  place->plan = pipeline->sound;
  knobs_apply(place->assignment.knobs, &pipeline->planned->ranking, &place->plan);
  place->flaw = variant_flaw(&place->plan, &pipeline->sound);
  place->batch = pipeline->job.batch;
  place->batch.plan = &place->plan;
  place->seconds = 0;
  if (place->flaw) return;
  tile_begin(&place->batch, &place->tile, first_heap(pipeline, number));
  far_step(&place->batch, &place->tile, search);
  place->scanned = search->splits;
}

/* Takes in a tile that has had its near step, and readies its place for the next. */
static void conclude(struct pipeline *pipeline, struct place *place) {
  struct outcome *outcome = &pipeline->outcome;
  outcome->seconds += place->seconds;
  outcome->scanned += place->scanned;
  outcome->wasted += place->tile.wasted;
  if (place->tile.depth > pipeline->depth) pipeline->depth = place->tile.depth;
  pipeline->heaps = pipeline->growth.heaps;
  if (outcome->finish == FINISHED && place->tile.heaps == place->plan.heaps)
    tuner_note(pipeline->job.tuner, place->assignment, place->seconds);
  place->assignment = tuner_assign(pipeline->job.tuner, pipeline->planned);
}

static bool work_on_tile(struct pipeline *pipeline, const struct step *step) {
  struct place *place = &pipeline->place[step->number % pipeline->places];
  struct search_state search = {.stop = step->stop, .step = step};
  if (pipeline->job.alone) {
    search.table = &pipeline->state->table;
    search.failure = pipeline->failure;
  }
  /* A trial must not count time in which its thread did not run.  Other tiles use the wall clock,
   * which is quicker to read. */
  double (*now)(void) = place->assignment.trial ? thread_seconds : clock_seconds, start = now();
  if (step->first) begin(pipeline, place, step->number, &search);
  if (place->flaw) {
    if (step->kind == FINISH) pipeline->flaw = place->flaw;
    return false;
  }
  if (step->kind == FINISH)
    pipeline->outcome.finish = near_step(&place->batch, &place->tile, &pipeline->growth, &search);
  else if (!step->first)
    near_advance(&place->batch, &place->tile, first_heap(pipeline, step->finished), &search);
  place->seconds += now() - start;
  if (step->kind != FINISH) return true;
  conclude(pipeline, place);
  return pipeline->outcome.finish == FINISHED;
}

static bool count(struct pipeline *pipeline, uint64_t heaps) {
  struct table_state *state = pipeline->state;
  heaps = least(heaps, pipeline->heaps);
  state->depth = most(state->depth, pipeline->depth);
  pipeline->failed = pipeline->failed || !state_count(state, heaps, pipeline->failure);
  return !pipeline->failed;
}

static bool run_step(void *context, const struct step *step) {
  struct pipeline *pipeline = context;
  return step->kind == ADOPT
             ? count(pipeline, first_heap(pipeline, (step->number + 1) * pipeline->chunk_tiles))
             : work_on_tile(pipeline, step);
}

bool pipeline_run(struct pipeline *pipeline, struct pipeline_job job, struct outcome *outcome,
                  struct failure *failure) {
  struct table_state *state = pipeline->state;
  const struct plan *plan = &pipeline->sound;
  uint64_t tiles = (job.batch.to - job.batch.from + plan->heaps - 1) / plan->heaps;
  pipeline->job = job;
  pipeline->chunk_tiles = CHUNK_HEAPS / plan->heaps + 1;
  pipeline->failure = failure;
  pipeline->failed = false;
  pipeline->growth = (struct table_growth){job.batch.from, state->table.labels, &state->rare};
  pipeline->outcome = (struct outcome){0};
  pipeline->flaw = NULL;
  pipeline->heaps = job.batch.from;
  pipeline->depth = most(plan->cut, pipeline->deepest_row);
  for (unsigned i = 0; i < pipeline->places; i++)
    pipeline->place[i].assignment = tuner_assign(job.tuner, pipeline->planned);
  enum wavefront_end end = wavefront_run(
      (struct wavefront){0, tiles, pipeline->places, pipeline->chunk_tiles, LEAD,
                         .threads = job.alone || tiles == 1 ? 1 : plan->threads,
                         state_writers(state, job.batch.to), job.seconds, run_step, pipeline},
      job.workers, job.stop);
  *outcome = pipeline->outcome;
  /* If counting fails, the list has rare heaps that the table does not. */
  if (!count(pipeline, job.batch.to)) state->listed = false;
  return !pipeline->failed && (!pipeline->flaw || refuse(pipeline->flaw, failure)) &&
         wavefront_went_well(end, failure);
}

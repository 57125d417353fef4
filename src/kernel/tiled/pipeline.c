/* There is no barrier between tiles.  A thread takes the near step of the oldest tile if that is
 * ready and no other thread has it, and otherwise the far step of the next one.  A tile is begun
 * only once the tile `plan->tiles` before it is finished, which is what makes its far
 * splits far. */
#include "kernel/tiled/pipeline.h"

#include <sched.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/crew.h"
#include "base/quantity.h"
#include "kernel/tiled/far.h"

enum { CACHE_LINE = 64 };

struct place {
  alignas(CACHE_LINE) _Atomic uint64_t ready; /* one more than the number of the tile, once it is */
  struct tile tile;
  uint64_t scanned;
  double seconds;
};

struct pipeline {
  const struct batch *batches;
  struct watch caller;
  uint64_t tiles;
  double deadline;
  unsigned places;

  alignas(CACHE_LINE) _Atomic uint64_t begun;
  _Atomic uint64_t finished;
  atomic_bool finishing, closed, halted;

  /* These belong to the thread that is finishing. */
  alignas(CACHE_LINE) struct outcome outcome;
  struct frontier *frontier;
  struct place place[];
};

struct pipeline *pipeline_create(const struct plan *plan, const float nominees[QUOTAS]) {
  size_t size = sizeof(struct pipeline) + plan->tiles * sizeof(struct place);
  struct pipeline *pipeline = aligned_alloc(CACHE_LINE, size);
  if (!pipeline) return NULL;
  memset(pipeline, 0, size);
  while (pipeline->places < plan->tiles)
    if (!tile_create(&pipeline->place[pipeline->places++].tile, plan, nominees)) {
      pipeline_free(pipeline);
      return NULL;
    }
  return pipeline;
}

void pipeline_free(struct pipeline *pipeline) {
  for (unsigned i = 0; pipeline && i < pipeline->places; i++) tile_free(&pipeline->place[i].tile);
  free(pipeline);
}

const struct tile *pipeline_tile(const struct pipeline *pipeline) {
  return &pipeline->place[0].tile;
}

static bool is_halted(void *pipeline) { return ((struct pipeline *)pipeline)->halted; }

/* Only the caller may ask its own stop, and it tells the others. */
static bool caller_halts(void *context) {
  struct pipeline *pipeline = context;
  if (!pipeline->halted && stop_asked(pipeline->caller.stop))
    pipeline->halted = pipeline->caller.stopped = true;
  return pipeline->halted;
}

/* Time in which a thread did not run says nothing of a plan. */
static double thread_seconds(void) {
  struct timespec now;
  (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* That clock is slow to read, so only a trial does. */
static double seconds_now(const struct pipeline *pipeline) {
  return pipeline->batches[0].plan != pipeline->batches[1].plan ? thread_seconds()
                                                                : clock_seconds();
}

static bool try_to_finish(struct pipeline *pipeline, struct watch *watch) {
  uint64_t number = pipeline->finished;
  struct place *place = &pipeline->place[number % pipeline->places];
  if (place->ready != number + 1 || pipeline->finishing ||
      atomic_exchange(&pipeline->finishing, true))
    return false;
  if (number == pipeline->finished && !pipeline->halted) {
    struct outcome *outcome = &pipeline->outcome;
    double start = seconds_now(pipeline);
    outcome->finish =
        near_step(&pipeline->batches[number % 2], &place->tile, pipeline->frontier, watch);
    double seconds = seconds_now(pipeline) - start;
    outcome->near_seconds += seconds;
    outcome->seconds[number % 2] += seconds + place->seconds;
    outcome->tiles++;
    outcome->scanned += place->scanned;
    if (outcome->finish == FINISHED)
      pipeline->finished = number + 1;
    else
      pipeline->halted = true;
    if (clock_seconds() > pipeline->deadline) pipeline->closed = true;
  }
  pipeline->finishing = false;
  return true;
}

static void begin(struct pipeline *pipeline, uint64_t number, struct watch *watch) {
  const struct batch *batch = &pipeline->batches[number % 2];
  struct place *place = &pipeline->place[number % pipeline->places];
  double start = seconds_now(pipeline);
  uint64_t before = watch->splits;
  tile_begin(batch, &place->tile, batch->from + number * batch->plan->heaps);
  far_step(batch, &place->tile, watch);
  place->scanned = watch->splits - before;
  place->seconds = seconds_now(pipeline) - start;
  place->ready = number + 1;
}

/* The caller stays until all is done, to hear a stop while others search. */
static void serve(void *context, unsigned member) {
  struct pipeline *pipeline = context;
  struct watch watch = {.stop = {is_halted, pipeline}};
  if (!member) {
    watch = pipeline->caller;
    watch.stop = (struct stop){caller_halts, pipeline};
  }
  for (unsigned idle = 0; !pipeline->halted;) {
    if (try_to_finish(pipeline, &watch)) continue;
    uint64_t number = pipeline->begun;
    bool more = number < pipeline->tiles && !pipeline->closed;
    /* Any tile still under way will be finished by a thread that is at work. */
    if (!more && (member || pipeline->finished == number)) return;
    if (more && number < pipeline->finished + pipeline->places &&
        atomic_compare_exchange_strong(&pipeline->begun, &number, number + 1)) {
      begin(pipeline, number, &watch);
      idle = 0;
    } else if (++idle > 256) {
      sched_yield(); /* the thread that is awaited may be waiting for this core */
      watch_ends(&watch, 1 << 12);
    }
  }
}

struct outcome pipeline_run(struct pipeline *pipeline, const struct batch batches[2],
                            double seconds, struct frontier *frontier, struct watch alone) {
  const struct plan *plan = batches->plan;
  pipeline->batches = batches;
  pipeline->caller = alone;
  pipeline->tiles = (batches->to - batches->from + plan->heaps - 1) / plan->heaps;
  pipeline->deadline = clock_seconds() + seconds;
  pipeline->outcome = (struct outcome){0};
  pipeline->frontier = frontier;
  pipeline->begun = pipeline->finished = 0;
  pipeline->finishing = pipeline->closed = pipeline->halted = false;
  for (unsigned i = 0; i < pipeline->places; i++) pipeline->place[i].ready = 0;
  crew_run(alone.table ? 1 : (unsigned)least(plan->threads, pipeline->tiles), serve, pipeline);
  pipeline->outcome.stopped = pipeline->caller.stopped;
  return pipeline->outcome;
}

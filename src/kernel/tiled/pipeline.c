/* There is no barrier between tiles.  A thread takes the near step of the oldest tile if that is
 * ready and no other thread has it, and otherwise the far step of the next one.  A tile is begun
 * only once the tile `plan->tiles` before it is finished, which is what makes its far splits far.
 */
#include "kernel/tiled/pipeline.h"

#include <omp.h>
#include <sched.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

struct place {
  alignas(CACHE_LINE) _Atomic uint64_t ready; /* one more than the number of the tile, once it is */
  struct tile tile;
};

struct pipeline {
  alignas(CACHE_LINE) _Atomic uint64_t begun;
  _Atomic uint64_t finished;
  atomic_bool finishing, closed, halted;
  alignas(CACHE_LINE) struct outcome outcome; /* belongs to the thread that is finishing */
  unsigned places;
  struct place place[];
};

static void *lines(size_t bytes) {
  return aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 1) * CACHE_LINE);
}

struct pipeline *pipeline_create(const struct plan *plan) {
  size_t size = sizeof(struct pipeline) + plan->tiles * sizeof(struct place), lanes = plan->lanes;
  struct pipeline *pipeline = lines(size);
  if (!pipeline) return NULL;
  memset(pipeline, 0, size);
  pipeline->places = plan->tiles;
  for (unsigned i = 0; i < plan->tiles; i++) {
    struct tile *tile = &pipeline->place[i].tile;
    tile->sets = lines(lanes * 2 * plan->words * sizeof *tile->sets);
    /* The witnesses use two more levels' worth as scratch. */
    tile->cleared = lines(lanes * (ALL_LEVELS + 2) * sizeof *tile->cleared);
    tile->proved = lines(lanes * sizeof *tile->proved);
    tile->lead = lines(lanes * sizeof *tile->lead);
    tile->candidates = lines(lanes / GROUP_LANES * sizeof *tile->candidates);
    tile->learned = lines(MAX_LEARNED * sizeof *tile->learned);
    if (!tile->learned || !tile->sets || !tile->cleared || !tile->proved || !tile->lead ||
        !tile->candidates) {
      pipeline_free(pipeline);
      return NULL;
    }
  }
  return pipeline;
}

void pipeline_free(struct pipeline *pipeline) {
  for (unsigned i = 0; pipeline && i < pipeline->places; i++) {
    struct tile *tile = &pipeline->place[i].tile;
    free(tile->sets);
    free(tile->cleared);
    free(tile->proved);
    free(tile->lead);
    free(tile->learned);
    free(tile->candidates);
  }
  free(pipeline);
}

uint64_t pipeline_learned(const struct pipeline *pipeline) {
  uint64_t rows = 0;
  for (unsigned i = 0; i < pipeline->places; i++) rows += pipeline->place[i].tile.learned_count;
  return rows;
}

static void begin(const struct batch *batch, struct tile *tile, uint64_t number) {
  tile->first = batch->from + number * batch->plan->lanes;
  memset(tile->lead, 0, batch->plan->lanes * sizeof *tile->lead);
  tile_far(batch, tile);
}

static bool finish(struct outcome *outcome, const struct batch *batch, struct tile *tile) {
  outcome->searched += tile->searched;
  outcome->finish = tile_near(batch, tile, &outcome->heaps, &outcome->wasted);
  return outcome->finish == FINISHED;
}

/* Threads fall idle as a batch drains, so one of slow tiles goes on for longer. */
static bool is_over(const struct batch *batch, uint64_t finished, double start) {
  double now = omp_get_wtime();
  return now > batch->deadline || (now > start + 0.1 && finished > 16 * batch->plan->tiles);
}

static bool try_to_finish(struct pipeline *pipeline, const struct batch *batch, double start) {
  uint64_t number = pipeline->finished;
  struct place *place = &pipeline->place[number % pipeline->places];
  if (place->ready != number + 1 || pipeline->finishing ||
      atomic_exchange(&pipeline->finishing, true))
    return false;
  if (number == pipeline->finished && !pipeline->halted) {
    if (finish(&pipeline->outcome, batch, &place->tile))
      pipeline->finished = number + 1;
    else
      pipeline->halted = true;
    if (is_over(batch, number, start)) pipeline->closed = true;
  }
  pipeline->finishing = false;
  return true;
}

static void serve(struct pipeline *pipeline, const struct batch *batch, uint64_t tiles,
                  double start) {
  for (unsigned idle = 0; !pipeline->halted;) {
    if (try_to_finish(pipeline, batch, start)) continue;
    /* Any tile still under way will be finished by a thread that is at work. */
    uint64_t number = pipeline->begun;
    if (number == tiles || pipeline->closed) return;
    if (number < pipeline->finished + pipeline->places &&
        atomic_compare_exchange_strong(&pipeline->begun, &number, number + 1)) {
      struct place *place = &pipeline->place[number % pipeline->places];
      begin(batch, &place->tile, number);
      tile_lead(batch, &place->tile);
      place->ready = number + 1;
      idle = 0;
    } else if (++idle > 256) {
      sched_yield(); /* the thread that is awaited may be waiting for this core */
    }
  }
}

struct outcome pipeline_run(struct pipeline *pipeline, const struct batch *batch) {
  const struct plan *plan = batch->plan;
  uint64_t tiles = (batch->to - batch->from + plan->lanes - 1) / plan->lanes;
  double start = omp_get_wtime();
  pipeline->outcome = (struct outcome){.heaps = batch->from};
  if (plan->threads == 1 || tiles == 1 || pipeline->places < 2) {
    struct tile *tile = &pipeline->place[0].tile;
    for (uint64_t number = 0; number < tiles; number++) {
      begin(batch, tile, number);
      if (!finish(&pipeline->outcome, batch, tile)) break;
      if ((plan->lanes > GROUP_LANES || number % 16 == 0) && is_over(batch, number, start)) break;
    }
    return pipeline->outcome;
  }
  pipeline->begun = pipeline->finished = 0;
  pipeline->finishing = pipeline->closed = pipeline->halted = false;
  for (unsigned i = 0; i < pipeline->places; i++) pipeline->place[i].ready = 0;
#pragma omp parallel num_threads(plan->threads)
  serve(pipeline, batch, tiles, start);
  return pipeline->outcome;
}

#include "kernel/schedule.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

bool schedule_begin(struct schedule *schedule, struct wavefront shape) {
  uint64_t chunk = shape.from / shape.chunk_tiles;
  *schedule = (struct schedule){shape,
                                shape.from,
                                shape.from,
                                chunk,
                                chunk,
                                .place = calloc(shape.places, sizeof *schedule->place),
                                .audited = calloc(shape.lead, sizeof *schedule->audited),
                                .idle = calloc(shape.threads, sizeof *schedule->idle)};
  return schedule->place && schedule->audited && schedule->idle;
}

void schedule_free(struct schedule *schedule) {
  free(schedule->place);
  free(schedule->audited);
  free(schedule->idle);
}

static bool chunk_is_finished(const struct schedule *schedule, uint64_t chunk) {
  uint64_t first = chunk * schedule->shape.chunk_tiles;
  return first < least(schedule->finished, schedule->shape.to) &&
         least(first + schedule->shape.chunk_tiles, schedule->shape.to) <= schedule->finished;
}

static bool take_adoption(struct schedule *schedule, struct step *step) {
  uint64_t chunk = schedule->adopted;
  if (schedule->adopting ||
      !(schedule->shape.audited ? schedule->audited[chunk % schedule->shape.lead]
                                : chunk_is_finished(schedule, chunk)))
    return false;
  schedule->adopting = true;
  *step = (struct step){ADOPT, chunk, .finished = schedule->finished};
  return true;
}

static bool take_tile(struct schedule *schedule, uint64_t tile, struct step *step) {
  schedule->place[tile % schedule->shape.places] = (struct place_state){true, schedule->finished};
  *step = (struct step){tile == schedule->finished ? FINISH : ADVANCE, tile, schedule->finished,
                        .first = tile == schedule->begun};
  schedule->begun += step->first;
  return true;
}

/* `now` and `before` are a tile's distance from the oldest tile, now and at its last step.  True if
 * that has fallen to about a quarter, or is 1. */
static bool is_worth_advancing(uint64_t now, uint64_t before) { return 4 * now <= before + 2; }

/* The step that the most work waits for comes first. */
static bool take_step(struct schedule *schedule, struct step *step) {
  const struct wavefront *shape = &schedule->shape;
  uint64_t front = schedule->finished, begun = least(schedule->begun, shape->to);
  uint64_t end = least(least(shape->to, front + shape->places),
                       (schedule->adopted + shape->lead) * shape->chunk_tiles);
  unsigned at = (unsigned)(front % shape->places);
  if (front < end && !schedule->place[at].busy) return take_tile(schedule, front, step);
  if (shape->audited && chunk_is_finished(schedule, schedule->auditing)) {
    *step = (struct step){AUDIT, schedule->auditing++, .finished = front};
    return true;
  }
  for (uint64_t tile = front + 1; tile < begun; tile++) {
    if (++at == shape->places) at = 0;
    const struct place_state *place = &schedule->place[at];
    if (!place->busy && is_worth_advancing(tile - front, tile - place->finished))
      return take_tile(schedule, tile, step);
  }
  return begun < end && take_tile(schedule, begun, step);
}

bool schedule_take(struct schedule *schedule, unsigned worker, struct step *step) {
  if (schedule->over ||
      !((!worker && take_adoption(schedule, step)) || take_step(schedule, step))) {
    schedule->idle[schedule->idlers++] = worker;
    return false;
  }
  step->worker = worker;
  return true;
}

bool schedule_hand_out(struct schedule *schedule, struct step *step) {
  unsigned *idle = schedule->idle, at = 0;
  if (schedule->over || !schedule->idlers) return false;
  while (at < schedule->idlers && idle[at]) at++;
  if (at == schedule->idlers || !take_adoption(schedule, step)) {
    if (!take_step(schedule, step)) return false;
    at = schedule->idlers - 1;
  }
  step->worker = idle[at];
  memmove(idle + at, idle + at + 1, (--schedule->idlers - at) * sizeof *idle);
  return true;
}

void schedule_complete(struct schedule *schedule, const struct step *step, bool result) {
  struct wavefront *shape = &schedule->shape;
  if (step->kind == ADVANCE || step->kind == FINISH)
    schedule->place[step->number % shape->places].busy = false;
  else
    schedule->audited[step->number % shape->lead] = step->kind == AUDIT;
  if (step->kind == FINISH) {
    schedule->finished++;
    if (!result) shape->to = least(shape->to, schedule->finished);
  }
  if (step->kind == ADOPT) {
    schedule->adopting = false;
    schedule->over |= !result || ++schedule->adopted * shape->chunk_tiles >= shape->to;
  }
}

void schedule_close(struct schedule *schedule) {
  struct wavefront *shape = &schedule->shape;
  uint64_t chunks = most(schedule->auditing, shape->from / shape->chunk_tiles + 1);
  shape->to = least(shape->to, shape->audited ? chunks * shape->chunk_tiles : schedule->begun);
  schedule->over |= schedule->adopted * shape->chunk_tiles >= shape->to;
}

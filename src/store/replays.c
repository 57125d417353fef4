#include "store/replays.h"

#include "base/arithmetic.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "kernel/replay.h"

static void discard(struct leg_replay *leg) {
  replay_free(leg->replay);
  *leg = (struct leg_replay){0};
}

void replays_free(struct replays *replays) {
  discard(&replays->current);
  discard(&replays->other);
}

/* Reads the heaps just before the start of a replay, which must not need a replay themselves. */
static bool read_before(void *context, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  const struct replay_input *input = context;
  struct extent extent = input->table->extent;
  const struct waypoint *waypoint = waypoints_holding(input->waypoints, from, to);
  if (waypoint) return waypoint_read(input->waypoints, waypoint, from, to, values, failure);
  if (!extent.dropped_to || to <= extent.dropped_from * SEGMENT_HEAPS)
    return input->kept.read(input->kept.context, from, to, values, failure);
  return fail(failure, STATUS_CHECK_FAILED, "%s has a waypoint that is too short to replay from",
              input->waypoints->journal.path.text);
}

/* Replaces the current replay by one for `segment`, whose leg starts at segment `first`.  This save
 * may still have the segment, if a run has dropped it since a reader opened the save. */
static bool start(struct replays *replays, struct replay_input input, uint64_t first,
                  uint64_t segment, uint64_t memory_limit, struct failure *failure) {
  const struct manifest *table = input.table;
  const struct tally *tally = is_dropped(table->extent, segment) ? &table->dropped : &table->whole;
  struct leg_replay *leg = &replays->current;
  struct rare_class class = table->class;
  discard(leg);
  if (!table->extent.dropped_to && !class_best(&table->game, tally, &class, failure)) return false;
  struct invariants known = class_invariants(&table->game, tally, class);
  uint64_t after_rare = known.last_rare / SEGMENT_HEAPS + 1;
  if (after_rare > (table->extent.dropped_to ? table->extent.dropped_from : segment))
    return fail(
        failure, STATUS_CHECK_FAILED,
        "%s: the dropped heaps cannot be replayed, as the stored counts say that one is rare",
        table->game.name);
  uint64_t memory = replay_memory(&table->game, known);
  if (memory_limit && memory + replays->other.memory > memory_limit) discard(&replays->other);
  if (memory_limit && memory > memory_limit)
    return fail(failure, STATUS_RESOURCES,
                "%s: a replay of dropped heaps needs %s, and may use %s; raise memory",
                table->game.name, size_text(memory).text, size_text(memory_limit).text);
  *leg = (struct leg_replay){replay_create(&table->game, class, tally, input.kept, failure),
                             most(first, after_rare), tally->to / SEGMENT_HEAPS, memory};
  if (leg->replay && replay_start(leg->replay, leg->next * SEGMENT_HEAPS,
                                  (struct source){read_before, &input}, failure))
    return true;
  discard(leg);
  return false;
}

bool replays_next(struct replays *replays, uint16_t *values, struct stop stop,
                  struct failure *failure) {
  struct leg_replay *leg = &replays->current;
  bool done = replay_next(leg->replay, values, SEGMENT_HEAPS, stop, failure);
  if (!done || ++leg->next == leg->end) discard(leg);
  return done;
}

/* The segments that a replay must pass to reach `segment`.  UINT64_MAX if it cannot get there, or
 * if a new one that starts at `first` would be there sooner. */
static uint64_t distance(struct leg_replay leg, uint64_t first, uint64_t segment) {
  bool on_the_way = first <= leg.next && leg.next <= segment && segment < leg.end;
  return on_the_way ? segment - leg.next : UINT64_MAX;
}

bool replays_seek(struct replays *replays, struct replay_input input, uint64_t segment,
                  struct work_settings work, struct failure *failure) {
  const struct leg_replay *leg = &replays->current;
  uint64_t first = most(input.table->extent.dropped_from,
                        waypoints_floor(input.waypoints, segment * SEGMENT_HEAPS) / SEGMENT_HEAPS);
  /* If neither is of use, this swap makes the new one replace the less recently used. */
  if (distance(replays->other, first, segment) <= distance(*leg, first, segment))
    *replays = (struct replays){replays->other, replays->current};
  if (distance(*leg, first, segment) == UINT64_MAX &&
      !start(replays, input, first, segment, work.replay_memory, failure))
    return false;
  if (leg->next == segment) return true;
  struct progress progress =
      progress_start(input.table->game.name, "heaps", (leg->next - first) * SEGMENT_HEAPS,
                     (segment - first) * SEGMENT_HEAPS);
  bool done = true;
  while (done && leg->next < segment) {
    if (work.shows_progress)
      progress_show(&progress, (leg->next - first) * SEGMENT_HEAPS, "replaying");
    done = replays_next(replays, NULL, work.stop, failure);
  }
  if (work.shows_progress) progress_clear();
  return done;
}

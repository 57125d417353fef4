// Dropped values, for whatever needs to see them.
#include "replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/options.h"
#include "base/verdict.h"
#include "read/legs.h"
#include "replay/team.h"

void replay(const Table *table, Range range,
            void (*visit)(void *context, uint64_t segment, const uint16_t *values), void *context) {
  const Course *course = course_of(table);
  const Leg *leg = leg_of(table, range.from);
  uint64_t needed = 2 * team_memory(course, 1, 0) + 8 * MIB;
  if (needed > options.memory)
    finish(ERROR, "A replay needs --memory " U64 "M or more.", needed / MIB + 1);
  uint64_t end = MIN(leg->to, (range.to + SEGMENT - 1) / SEGMENT * SEGMENT);
  uint16_t *values = allocate(SEGMENT, sizeof *values);
  Team *team = new_team(course, 1, 0);
  start_leg(team, 0, leg);
  for (uint64_t from = leg->from; from < end; from += STRIDE) {
    progress("replay", (double)(from - leg->from) / (double)(end - leg->from));
    stride(team);
    stop_if_asked();
    if (!hash_stride(team, 0)) finish(FAILED, "%s", wrong_hash(team, 0));
    if (from / SEGMENT < range.from / SEGMENT) continue;
    memcpy(values + from % SEGMENT, at(runner_values(team, 0), from), STRIDE * sizeof *values);
    if ((from + STRIDE) % SEGMENT == 0 || from + STRIDE >= end)
      visit(context, from / SEGMENT, values);
  }
  free_team(team);
  release(values);
}

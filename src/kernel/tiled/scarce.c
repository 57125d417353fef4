#include "kernel/tiled/scarce.h"

#include <stdlib.h>

bool scarce_collect(struct scarce *scarce, const struct table *table, size_t room, struct stop stop,
                    struct failure *failure) {
  scarce->room = room;
  scarce->most_heaps = 2 * table->heaps;
  scarce->entry = malloc(room * sizeof *scarce->entry);
  scarce->below = malloc((2 * table->heaps / SCARCE_BUCKET + 1) * sizeof *scarce->below);
  if (!scarce->entry || !scarce->below)
    return fail(failure, STATUS_RESOURCES, "out of memory for the heaps with scarce values");
  for (uint64_t heap = 0; heap < table->heaps; heap++) {
    if (heap % SEGMENT_HEAPS == 0 && stop_asked(stop))
      return fail(failure, STATUS_STOPPED, "stopped while listing scarce values");
    scarce_add(scarce, table->codes[heap]);
    if (!scarce_has_room(scarce))
      return fail(failure, STATUS_RESOURCES, "more heaps have scarce values than were counted");
  }
  return true;
}

void scarce_free(struct scarce *scarce) {
  if (!scarce) return;
  free(scarce->entry);
  free(scarce->below);
  free(scarce);
}

bool scarce_covers(const struct scarce *scarce, const uint64_t *deferred, unsigned indices) {
  for (unsigned code = 0; code < VALUE_LIMIT; code++) {
    if (scarce->heaps_with[code] < scarce->frequent_from) continue;
    if ((code ^ COMMON) >= indices) return false;
    for (unsigned other = 0; other < indices; other++) {
      unsigned option = code ^ COMMON ^ other;
      if ((set_has(deferred, other) && !set_has(scarce->blind, option)) ||
          (scarce->heaps_with[COMMON | other] >= scarce->frequent_from &&
           !set_has(scarce->paired, option)))
        return false;
    }
  }
  return set_has(scarce->paired, 0);
}

void scarce_mark(const struct scarce *scarce, const struct game *game, struct rows rows,
                 uint64_t first, struct sets sets) {
  const uint64_t *end = scarce->entry + scarce->count;
  for (size_t row = 0; row < rows.count; row++) {
    /* Lane 0's partner, if nothing were taken. */
    uint64_t partner = first - rows.back[row];
    const uint64_t *entry = scarce->entry + scarce->below[(partner - MAX_DIGITS) / SCARCE_BUCKET];
    for (; entry < end && *entry / VALUE_LIMIT < partner + sets.lanes; entry++) {
      unsigned option = (unsigned)(*entry % VALUE_LIMIT) ^ rows.code[row];
      for (unsigned i = 0; option < sets.bound && i < game->splits; i++) {
        uint64_t lane = *entry / VALUE_LIMIT + game->split[i] - partner;
        if (lane < sets.lanes) set_add(sets.bits + lane * sets.stride, option);
      }
    }
  }
}

uint64_t scarce_witness(const struct scarce *scarce, const struct game *game, const uint16_t *codes,
                        uint64_t heap, uint64_t cut, unsigned code) {
  for (const uint64_t *entry = scarce->entry, *end = entry + scarce->count; entry < end; entry++) {
    uint64_t part = *entry / VALUE_LIMIT, own = *entry % VALUE_LIMIT, other = own ^ code;
    /* A split is looked at from its scarcer part alone, which spares most reads of the table. */
    if (scarce->heaps_with[other] < scarce->heaps_with[own] || part <= cut) continue;
    for (unsigned i = 0; i < game->splits; i++)
      if (part + cut + game->split[i] < heap && codes[heap - game->split[i] - part] == other)
        return least(part, heap - game->split[i] - part);
  }
  return 0;
}

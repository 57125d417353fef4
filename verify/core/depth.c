#include "core/depth.h"

uint64_t depth_bound(const Depth *depth, Range heaps) {
  uint64_t least = NONE;
  for (const Bound *bound = depth->bound; bound < depth->bound + BOUNDS; bound++)
    if (meets(bound->heaps, heaps)) least = MIN(least, bound->depth);
  return least;
}

uint64_t shallow_parts(const Depth *depth, Range heaps) {
  uint64_t bound = depth_bound(depth, heaps);
  return MIN(depth->reached, bound);
}

void enter_witness(Depth *depth, uint64_t heap, unsigned value, uint64_t part) {
  if (part == NONE || part > depth_bound(depth, (Range){heap, heap + 1})) {
    if (heap < depth->failed) depth->failed = heap, depth->missing = value;
  } else if (part > depth->reached) {
    depth->reached = part, depth->deepest = heap;
  }
}

uint64_t least_part(const Context *context, Parts parts, Span high, uint64_t heap, unsigned value,
                    uint64_t enough) {
  const Game *game = context->game;
  if (parts.from == 1 && value == 0 && takes_whole(game, heap)) return 0;
  for (unsigned take = 1; parts.from == 1 && take <= game->places && take < heap; take++)
    if (game->digit[take] & 2 && *at(high, heap - take) == value) return 0;
  // The takes go up together, as one of them may have no witness for a long way.
  uint64_t least = NONE;
  for (uint64_t from = parts.from, to; from < parts.to && least == NONE; from = to) {
    to = MIN(parts.to, game->splits > 1 ? 2 * from + 512 : NONE);
    for (unsigned s = 0; s < game->splits && (least == NONE || least > enough); s++) {
      uint64_t remainder = minus(heap, game->split[s]),
               end = MIN(MIN(to, least), parts_end(game, remainder));
      if (end <= from) continue;
      size_t found =
          context->vectors->find(parts.reversed + (parts.to - end), at(high, remainder + 1 - end),
                                 end - from, (uint16_t)value);
      if (found) least = end - found;
    }
  }
  return least;
}

// The witness of one value for one heap, among the splits with a small part.
#include "search/witness.h"

#include "base/verdict.h"
#include "vectors/dispatch.h"

Head new_head(const Game *game, Span low, uint64_t parts) {
  Head head = {game, parts, allocate(parts, sizeof *head.reversed)};
  if (parts) vectors.reverse(at(low, 1), parts, head.reversed);
  return head;
}

uint64_t least_part(const Head *head, Span high, uint64_t lowest, uint64_t heap, unsigned value,
                    uint64_t enough) {
  const Game *game = head->game;
  if (value == 0 && (heap > game->places ? game->endless : game->digit[heap] & 1)) return 0;
  for (unsigned take = 1; take <= game->places && take < heap; take++)
    if (game->digit[take] & 2 && *at(high, heap - take) == value) return 0;
  // The takes go up together, as one of them may have no witness for a long way.
  uint64_t least = NONE;
  for (uint64_t tried = 0, end; tried < head->parts && least == NONE; tried = end) {
    end = MIN(head->parts, game->splits > 1 ? 2 * tried + 512 : NONE);
    for (unsigned s = 0; s < game->splits && game->split[s] < heap && least > enough; s++) {
      uint64_t rest = heap - game->split[s];
      uint64_t last = MIN(MIN(end, least - 1), MIN((rest - game->grundy) / 2, minus(rest, lowest)));
      size_t found = vectors.find(head->reversed + (head->parts - last), at(high, rest - last),
                                  minus(last, tried), (uint16_t)value);
      if (found) least = last + 1 - found;
    }
  }
  return least;
}

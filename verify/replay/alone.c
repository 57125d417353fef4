// Replay, as docs/format.md defines it: a heap gets the least common value that no move to one heap
// or none, and no split with a rare part, gives.  This file does it for any game, one leg at a
// time.
#include "replay/alone.h"

#include "base/verdict.h"
#include "search/seek.h"
#include "vectors/dispatch.h"

enum { CHUNK = 2048, ROW = CHUNK + 32 };

// Sees the options of a heap, but for those of the rare parts far.from..far.to-1 of the list.
static void see_near_options(const Course *course, Range far, const uint16_t *own,
                             const Check *check) {
  const Game *game = course->rare.game;
  if (game->endless) see(check, 0);
  for (unsigned take = 0; take <= game->places; take++) {
    const uint16_t *rest = own - take;
    if (game->digit[take] & 2) see(check, *rest);
    if (!(game->digit[take] & 4)) continue;
    for (uint64_t k = 0; k < far.from; k++) see(check, rest[course->back[k]] ^ course->value[k]);
    for (uint64_t k = far.to;
         k < course->rare.count && (course->rare.entry[k] >> 16) + take < check->heap; k++)
      see(check, rest[course->back[k]] ^ course->value[k]);
  }
}

// Replays TURNED heaps.  False if one has no value below `limit`.
static bool replay_group(const Course *course, uint64_t first, uint16_t *values, unsigned limit) {
  const RareList *rare = &course->rare;
  _Alignas(64) uint16_t other[TURNED][ROW];
  uint64_t sought[TURNED][(VALUES + FILTER) / 64];
  Check checks[TURNED];
  for (size_t i = 0; i < TURNED; i++) {
    checks[i] = begin_check(first + i, limit, sought[i]);
    conclude_absence(&checks[i]);
  }
  // A far part can be split from each of these heaps, and leaves none of them.
  Range far = {first_rare_from(rare, TURNED), first_rare_from(rare, first - rare->game->places)};
  for (uint64_t k = far.from; k < far.to; k += CHUNK)
    for (unsigned s = 0; s < rare->game->splits; s++) {
      size_t count = MIN(CHUNK, far.to - k);
      vectors.turn(values - rare->game->split[s], course->back + k, count, other[0], ROW);
      for (size_t i = 0; i < TURNED; i++)
        seek(rare, &checks[i], COMMON_VALUES, other[i], course->value + k, count);
    }
  for (size_t i = 0; i < TURNED; i++) {
    see_near_options(course, far, values + i, &checks[i]);
    uint64_t flip = is_rare(rare->game, rare->class, first + i, 0) ? 0 : UINT64_MAX, bits;
    size_t word = 0;
    while (!(bits = sought[i][word] & (rare->odd_values[word] ^ flip)))
      if (word++ == limit / 64) return false;
    values[i] = (uint16_t)(64 * word + (size_t)__builtin_ctzll(bits));
  }
  return true;
}

void replay_alone(const Course *course, Range range, uint16_t *values) {
  unsigned limit = 63;
  for (uint64_t first = range.from; first < range.to && !stopping();
       first += TURNED, values += TURNED)
    while (!replay_group(course, first, values, limit)) {
      if (limit == VALUES - 1)
        finish(ERROR, "The replay gives a value past 65,534 near heap " U64 ".", first);
      limit += 64;
    }
}

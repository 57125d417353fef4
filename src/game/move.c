#include "game/move.h"

enum { PIECE = 1 << 12 };

/* No nim-sum of this with a value, or of two of these, is a value that can be wanted. */
enum { SMALLER_DROPPED = VALUE_LIMIT, LARGER_DROPPED = 2 * VALUE_LIMIT };

static uint64_t clamp(uint64_t number, uint64_t least, uint64_t most) {
  return number < least ? least : number > most ? most : number;
}

bool known_value(const struct known_values *known, uint64_t heap, uint16_t *value,
                 struct failure *failure) {
  return period_read(known->period, known->source, heap, heap + 1, value, failure);
}

/* At most PIECE heaps; `stand_in` takes the place of dropped ones. */
static bool read_kept(const struct known_values *known, uint64_t from, uint64_t to,
                      unsigned stand_in, unsigned *values, struct failure *failure) {
  uint16_t kept[PIECE] = {0};
  uint64_t gap = clamp(known->dropped_from, from, to), after = clamp(known->dropped_to, gap, to);
  if ((from < gap && !period_read(known->period, known->source, from, gap, kept, failure)) ||
      (after < to &&
       !period_read(known->period, known->source, after, to, kept + (after - from), failure)))
    return false;
  for (uint64_t heap = from; heap < to; heap++)
    values[heap - from] = gap <= heap && heap < after ? stand_in : kept[heap - from];
  return true;
}

static bool find_unsplit(const struct known_values *known, uint64_t heap, unsigned value,
                         struct move *move, struct failure *failure) {
  const struct game *game = known->game;
  for (unsigned take = 1; !move->found && take <= game->largest_take && take <= heap; take++) {
    uint64_t rest = heap - take;
    if (!(game->digit[take] & (rest ? LEAVES_ONE : LEAVES_NONE))) continue;
    unsigned worth = 0;
    if (!read_kept(known, rest, rest + 1, LARGER_DROPPED, &worth, failure)) return false;
    if (worth == value) *move = (struct move){true, take, rest ? 1 : 0, {rest}};
  }
  if (!move->found && value == 0 && game->endless_ones && heap > game->largest_take)
    *move = (struct move){true, heap, 0, {0}};
  return true;
}

/* Tries the splits after `take` whose smaller part is one of the PIECE heaps from `from` on. */
static bool find_split(const struct known_values *known, uint64_t heap, unsigned take,
                       uint64_t from, unsigned value, struct move *move, struct failure *failure) {
  if (take + 2 * from + known->game->unequal > heap) return true;
  uint64_t rest = heap - take;
  uint64_t count = clamp((rest - known->game->unequal) / 2 + 1 - from, 1, PIECE);
  unsigned smaller[PIECE] = {0}, larger[PIECE] = {0};
  uint64_t end = rest - from + 1;
  if (!read_kept(known, from, from + count, SMALLER_DROPPED, smaller, failure) ||
      !read_kept(known, end - count, end, LARGER_DROPPED, larger, failure))
    return false;
  for (uint64_t i = 0; !move->found && i < count; i++)
    if ((smaller[i] ^ larger[count - 1 - i]) == value)
      *move = (struct move){true, take, 2, {from + i, rest - from - i}};
  return true;
}

bool move_find(const struct known_values *known, uint64_t heap, unsigned value, struct move *move,
               struct failure *failure) {
  *move = (struct move){0};
  if (!find_unsplit(known, heap, value, move, failure)) return false;
  /* Past one period, moving a period from the smaller part to the larger changes neither value. */
  uint64_t last = heap / 2;
  if (known->period.period) last = clamp(last, 0, known->period.preperiod + known->period.period);
  for (uint64_t from = 1; !move->found && from <= last; from += PIECE)
    for (unsigned i = 0; !move->found && i < known->game->splits; i++)
      if (!find_split(known, heap, known->game->split[i], from, value, move, failure)) return false;
  return true;
}

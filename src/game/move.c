#include "game/move.h"

enum { PIECE = 1 << 12 };

static uint64_t clamp(uint64_t number, uint64_t least, uint64_t most) {
  return number < least ? least : number > most ? most : number;
}

bool known_value(const struct known_values *known, uint64_t heap, uint16_t *value,
                 struct failure *failure) {
  return period_read(known->period, known->source, heap, heap + 1, value, failure);
}

struct search {
  const struct known_values *known;
  uint64_t heap, last_part;
  unsigned value;
  struct move *move;
  size_t count, room;
};

static bool has_room(const struct search *search) { return search->count < search->room; }

static void add(struct search *search, struct move move) {
  if (has_room(search)) search->move[search->count++] = move;
}

static bool find_unsplit(struct search *search, struct failure *failure) {
  const struct game *game = search->known->game;
  uint64_t heap = search->heap;
  for (unsigned take = 1; has_room(search) && take <= game->largest_take && take <= heap; take++) {
    uint64_t remainder = heap - take;
    if (!(game->digit[take] & (remainder ? LEAVES_ONE : LEAVES_NONE))) continue;
    uint16_t worth = 0;
    if (!known_value(search->known, remainder, &worth, failure)) return false;
    if (worth == search->value)
      add(search, (struct move){true, take, remainder ? 1 : 0, {remainder}});
  }
  if (search->value == 0 && game->endless_ones && heap > game->largest_take)
    add(search, (struct move){true, heap, 0, {0}});
  return true;
}

/* Past the preperiod, moving a period from the larger part to the smaller changes neither value. */
static void add_splits(struct search *search, unsigned take, uint64_t part) {
  struct periodicity proved = search->known->period;
  uint64_t remainder = search->heap - take;
  do {
    add(search, (struct move){true, take, 2, {part, remainder - part}});
    if (!proved.period || part < proved.preperiod) return;
    part += proved.period;
  } while (has_room(search) && part <= remainder / 2);
}

/* Tries the splits after `take` whose smaller part is one of the PIECE heaps from `from` on. */
static bool find_split(struct search *search, unsigned take, uint64_t from,
                       struct failure *failure) {
  const struct known_values *known = search->known;
  if (take + 2 * from + known->game->unequal > search->heap) return true;
  uint64_t remainder = search->heap - take;
  uint64_t last = clamp((remainder - known->game->unequal) / 2, from, search->last_part);
  uint64_t count = clamp(last + 1 - from, 1, PIECE);
  uint16_t smaller[PIECE] = {0}, larger[PIECE] = {0};
  uint64_t end = remainder - from + 1;
  if (!period_read(known->period, known->source, from, from + count, smaller, failure) ||
      !period_read(known->period, known->source, end - count, end, larger, failure))
    return false;
  for (uint64_t i = 0; has_room(search) && i < count; i++)
    if ((unsigned)(smaller[i] ^ larger[count - 1 - i]) == search->value)
      add_splits(search, take, from + i);
  return true;
}

bool move_list(const struct known_values *known, uint64_t heap, unsigned value, struct move *moves,
               size_t room, size_t *count, struct failure *failure) {
  struct search search = {known, heap, heap / 2, value, moves, 0, room};
  struct periodicity proved = known->period;
  if (proved.period)
    search.last_part =
        clamp(heap / 2, 0, (proved.preperiod ? proved.preperiod - 1 : 0) + proved.period);
  bool done = find_unsplit(&search, failure);
  for (uint64_t from = 1; done && has_room(&search) && from <= search.last_part; from += PIECE) {
    done = !stop_asked(known->stop) || fail(failure, STATUS_STOPPED, "stopped");
    for (unsigned i = 0; done && has_room(&search) && i < known->game->splits; i++)
      done = find_split(&search, known->game->split[i], from, failure);
  }
  *count = search.count;
  return done;
}

bool move_find(const struct known_values *known, uint64_t heap, unsigned value, struct move *move,
               struct failure *failure) {
  *move = (struct move){0};
  return move_list(known, heap, value, move, 1, &(size_t){0}, failure);
}

#include "core/replay.h"

#include "core/tile.h"

enum { LONGEST_REACH = 1 << 16 };  // for the lanes of vectors

// The class gives one bit of a common value, and its other bits are its index.  Indices keep the
// order of the values, and XOR as they do.
static unsigned index_of(Class class, unsigned value) {
  unsigned below = (class.mask & -class.mask) - 1;
  return (value >> 1 & ~below) | (value & below);
}

// The steps of the lanes that come before a run of them, and all that the ring holds.
static uint64_t ring_back(const Replay *replay) { return replay->reach + BATCH_STEPS; }
static uint64_t ring_steps(const Replay *replay) {
  return replay->reach <= LONGEST_REACH ? 2 * ring_back(replay) + 4 * (uint64_t)STEPS : 0;
}

Replay plan_replay(const Context *context, size_t lanes, uint64_t back) {
  Replay replay = {context, .reach = context->game->places + last_rare_below(context, NONE)};
  replay.lanes = ring_steps(&replay) ? MIN(lanes, context->vectors->lanes) : 1;
  replay.filled = replay.back = (MAX(back, replay.reach) + 63) / 32 * 32;
  // The last few make the lanes' rows fall in different sets of the cache.
  replay.room = replay.back + (replay.back / 4 + STRIDE - 1) / STRIDE * STRIDE + 32;
  replay.bytes = 2 * replay.lanes * replay.room +
                 (4 * context->vectors->lanes + sizeof(Row)) * ring_steps(&replay);
  return replay;
}

void place_replay(Replay *replay, void *memory) {
  const Context *context = replay->context;
  const Game *game = context->game;
  replay->values = memory;
  replay->ring = (uint32_t *)(replay->values + replay->lanes * replay->room);
  Recurrence *r = &replay->recurrence;
  r->rows = (Row *)(replay->ring + context->vectors->lanes * ring_steps(replay));
  for (uint64_t k = 0; k < context->count && ring_steps(replay); k++) {
    r->rows[r->count] =
        (Row){(uint32_t)context->heap[k], index_of(context->class, context->value[k])};
    r->count += r->rows[r->count].index < 32 * MOST_WORDS;
  }
  for (; r->splits < game->splits; r->splits++) r->split[r->splits] = game->split[r->splits];
  // Under a position class, the heap that an odd take leaves has a value that is rare here.
  for (unsigned take = 1; take <= game->places; take++)
    if (game->digit[take] & 2 && !(context->class.position && take % 2)) r->take[r->takes++] = take;
  for (unsigned parity = 0; parity < 2; parity++)
    r->has_zero[parity] = game->endless && !is_rare(game, context->class, parity, 0);
}

uint16_t *lane_front(const Replay *replay, size_t lane) {
  return replay->values + lane * replay->room + replay->filled;
}

Span lane_values(const Replay *replay, size_t lane) {
  uint64_t count = MIN(replay->next[lane], replay->filled);
  return (Span){lane_front(replay, lane) - count, replay->next[lane] - count};
}

// The rule itself, for GROUP heaps from `first` on.  False if one has no value below `limit`.
static bool replay_group(const Context *context, Span span, uint64_t first, uint16_t *values,
                         unsigned limit) {
  uint64_t sought[GROUP * (VALUES + WIDEST) / 64];
  Tile tile = {context, span, {first, first + GROUP}, limit, .sought = sought};
  Check checks[GROUP];
  for (size_t i = 0; i < GROUP; i++) {
    checks[i] = begin_check(first + i, limit, sought_by(&tile, first + i));
    conclude_absence(&checks[i]);
  }
  // A far part can be split from each of these heaps, and leaves none of them.
  Range far = {first_rare_from(context, GROUP),
               first_rare_from(context, first - context->game->places)};
  if (context->count < 64) far.to = far.from;  // too few to repay the vectors
  seek_common_values(&tile, far);
  for (size_t i = 0; i < GROUP; i++) {
    see_takes(context, span, &checks[i]);
    see_rare_parts(context, span, (Range){0, far.from}, &checks[i]);
    see_rare_parts(context, span, (Range){far.to, context->count}, &checks[i]);
    uint64_t flip = is_rare(context->game, context->class, first + i, 0) ? 0 : UINT64_MAX, bits;
    size_t word = 0;
    while (!(bits = checks[i].sought[word] & (context->odd_values[word] ^ flip)))
      if (word++ == limit / 64) return false;
    values[i] = (uint16_t)(64 * word + (size_t)__builtin_ctzll(bits));
  }
  return true;
}

static bool replay_alone(const Replay *replay, size_t lane) {
  Span span = lane_values(replay, lane);
  unsigned limit = 63;
  for (uint64_t i = 0; i < STRIDE && !stopped(replay->context); i += GROUP)
    for (; !replay_group(replay->context, span, replay->next[lane] + i,
                         lane_front(replay, lane) + i, limit);
         limit += 64)
      if (limit == VALUES - 1) return false;
  return true;
}

// Puts the lanes' last values in the ring as indices.  Returns how many words of 32 bits a set of
// them needs, or 0 if one of them is rare or too large.
static size_t load_ring(const Replay *replay) {
  const Context *context = replay->context;
  size_t width = context->vectors->lanes;
  uint32_t *now = replay->ring + ring_back(replay) * width, most = 0;
  memset(replay->ring, 0, ring_back(replay) * width * sizeof *now);
  for (size_t i = 0; i < replay->lanes; i++) {
    const uint16_t *values = lane_front(replay, i);
    for (uint64_t k = 1; k <= replay->reach && replay->next[i]; k++) {
      uint32_t index = *(now + i - k * width) = index_of(context->class, *(values - k));
      most =
          MAX(most, is_rare(context->game, context->class, k, *(values - k)) ? UINT32_MAX : index);
    }
  }
  return most < 32 * MOST_WORDS ? most / 32 + 1 : 0;
}

// False if the vectors cannot do it, or would be slower.
static bool replay_together(const Replay *replay) {
  const Context *context = replay->context;
  const Vectors *vectors = context->vectors;
  size_t width = vectors->lanes, least = ring_steps(replay) ? load_ring(replay) : 0;
  uint32_t busy = 0;
  for (size_t i = 0; i < replay->lanes; i++) busy |= (uint32_t)(replay->next[i] != 0) << i;
  // Rough costs of one heap of each leg.
  uint64_t alone =
      (uint64_t)__builtin_popcount(busy) * (context->game->splits * context->count / 2 + 500);
  if (least == 0 || least * (3 * context->count + 20) > alone) return false;
  uint64_t back = ring_back(replay), step = back;
  for (uint64_t done = 0; done < STRIDE && !stopped(context); done += STEPS, step += STEPS) {
    if (step + STEPS > ring_steps(replay)) {
      memmove(replay->ring, replay->ring + (step - back) * width,
              back * width * sizeof *replay->ring);
      step = back;
    }
    for (size_t words = least;
         vectors->replay(&replay->recurrence, replay->ring + step * width, words) & busy;)
      if (++words > MOST_WORDS) return false;
    vectors->unload(replay->ring + step * width, replay->lanes, lane_front(replay, 0) + done,
                    replay->room);
  }
  // Whether a common value has an odd number of the mask's bits, by the parity of its heap.
  uint16_t odd[2] = {is_rare(context->game, context->class, 0, 0),
                     is_rare(context->game, context->class, 1, 0)};
  for (size_t i = 0; i < replay->lanes; i++)
    if (busy >> i & 1)
      vectors->expand(lane_front(replay, i), STRIDE, (uint16_t)context->class.mask, odd);
  return true;
}

bool advance_lanes(Replay *replay) {
  if (replay->filled + STRIDE > replay->room) {
    for (size_t i = 0; i < replay->lanes; i++)
      memmove(replay->values + i * replay->room, lane_front(replay, i) - replay->back,
              replay->back * sizeof *replay->values);
    replay->filled = replay->back;
  }
  bool done = replay_together(replay);
  for (size_t i = 0; i < replay->lanes; i++) {
    if (replay->next[i] == 0) continue;
    if (!done && !replay_alone(replay, i)) return false;
    replay->next[i] += STRIDE;
  }
  replay->filled += STRIDE;
  return true;
}

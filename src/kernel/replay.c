/* The stream's generator does the work where it can, and otherwise the plain method does. */
#include "kernel/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "kernel/isa/isa.h"
#include "kernel/isa/primitives.h"
#include "kernel/stream/narrow.h"
#include "kernel/stream/wide.h"

enum { PIECE = 1 << 14, LEAST_ROOM = 1 << 16 };

/* The option G(n - back) ^ value of heap n. */
struct row {
  uint64_t back, part; /* `part` is the rare heap, or 0 for a move that leaves one heap */
  uint16_t value;
};

struct replay {
  struct game game;
  struct row *row;
  uint64_t rows, reach;
  unsigned span;
  uint8_t *rare[2], *seen;    /* by value; the former by the heap's parity */
  uint16_t *memory, *history; /* the latter's first `held` are the heaps just before `heap` */
  uint64_t held, room, heap;
  const struct primitives *primitives;
  struct coding coding;
  struct generator *generator; /* NULL if it cannot serve this table */
  bool generating;             /* since the last start; `history` then has labels, and not values */
};

void replay_free(struct replay *replay) {
  if (!replay) return;
  if (replay->generator) replay->generator->free(replay->generator);
  free(replay->row);
  free(replay->seen);
  free(replay->memory);
  free(replay);
}

static bool list_rows(struct replay *replay, struct rare_class class, struct invariants known,
                      struct source head, struct failure *failure) {
  const struct game *game = &replay->game;
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] & LEAVES_ONE) replay->row[replay->rows++] = (struct row){take, 0, 0};
  uint64_t left = known.rare_count;
  for (uint64_t from = 1, to; from <= known.last_rare; from = to) {
    uint16_t values[PIECE];
    to = least(from + PIECE, known.last_rare + 1);
    if (!head.read(head.context, from, to, values, failure)) return false;
    for (uint64_t heap = from; heap < to; heap++) {
      uint16_t value = values[heap - from];
      if (!class_is_rare(game, class, value, heap)) continue;
      if (!left-- || value >= replay->span)
        return fail(failure, STATUS_CHECK_FAILED, "the rare heaps disagree with the stored counts");
      for (unsigned i = 0; i < game->splits; i++)
        replay->row[replay->rows++] = (struct row){heap + game->split[i], heap, value};
    }
  }
  return true;
}

static bool make_generator(struct replay *replay, struct rare_class class,
                           const struct tally *tally, struct failure *failure) {
  const struct game *game = &replay->game;
  replay->primitives = isa_primitives(ISA_AUTO);
  replay->coding = coding_of(game, class);
  if (!class.mask || !game->splits || replay->reach >= INT32_MAX ||
      !generator_serves(game, tally, replay->coding))
    return true;
  uint64_t *heaps = malloc((replay->rows + 1) * sizeof *heaps);
  uint16_t *labels = malloc((replay->rows + 1) * sizeof *labels);
  size_t count = 0;
  for (const struct row *row = replay->row; heaps && labels && row < replay->row + replay->rows;
       row++)
    if (row->part && row->back == row->part + game->split[0]) {
      heaps[count] = row->part;
      labels[count++] = (uint16_t)(COMMON | coding_index(replay->coding, row->value));
    }
  if (heaps && labels)
    replay->generator = (generator_limit(tally, replay->coding) > NO_INDEX
                             ? wide_create
                             : narrow_create)((struct generator_settings){
        replay->primitives, game, replay->coding, {heaps, labels, count}, tally, PIECE, 1});
  free(heaps);
  free(labels);
  return replay->generator || fail(failure, STATUS_RESOURCES, "out of memory for a replay");
}

uint64_t replay_memory(const struct game *game, struct invariants known) {
  /* The history takes two bytes a heap and an eighth more, and the generator two and a quarter. */
  enum { FIXED = 1 << 20, BYTES_A_HEAP = 5, BYTES_A_ROW = 64 };
  return FIXED + BYTES_A_HEAP * known.last_rare + BYTES_A_ROW * known.rare_count * game->splits;
}

struct replay *replay_create(const struct game *game, struct rare_class class,
                             const struct tally *tally, struct source head,
                             struct failure *failure) {
  struct invariants known = class_invariants(game, tally, class);
  struct replay *replay = calloc(1, sizeof *replay);
  if (replay) {
    replay->game = *game;
    replay->span = 1U << tally_width(tally);
    replay->reach = game->largest_take + known.last_rare;
    replay->room = replay->reach + most(LEAST_ROOM, replay->reach / 8);
    replay->row = calloc(known.rare_count * game->splits + MAX_DIGITS, sizeof *replay->row);
    replay->seen = malloc(3 * (size_t)replay->span);
    replay->memory = calloc(GENERATOR_SLACK + replay->room, sizeof *replay->memory);
    if (replay->memory) replay->history = replay->memory + GENERATOR_SLACK;
  }
  if (!replay || !replay->row || !replay->seen || !replay->memory) {
    failure_set(failure, STATUS_RESOURCES, "out of memory for a replay");
  } else if (list_rows(replay, class, known, head, failure) &&
             make_generator(replay, class, tally, failure)) {
    for (size_t parity = 0; parity < 2; parity++) {
      replay->rare[parity] = replay->seen + (parity + 1) * replay->span;
      for (unsigned value = 0; value < replay->span; value++)
        replay->rare[parity][value] =
            class_is_rare(game, class, value, parity) || (game->endless_ones && !value);
    }
    return replay;
  }
  replay_free(replay);
  return NULL;
}

bool replay_start(struct replay *replay, uint64_t heap, struct source before,
                  struct failure *failure) {
  replay->held = least(heap, replay->reach);
  replay->heap = heap;
  if (!before.read(before.context, heap - replay->held, heap, replay->history, failure))
    return false;
  for (uint64_t i = 0; i < replay->held; i++)
    if (replay->history[i] >= replay->span)
      return fail(failure, STATUS_CHECK_FAILED, "a waypoint disagrees with the stored counts");
  replay->generating = replay->generator && heap > replay->reach;
  if (replay->generating) {
    coding_encode(replay->coding, heap - replay->held, replay->held, replay->history);
    replay->generator->start(replay->generator, heap, replay->history + replay->held);
  }
  return true;
}

/* Gives 0 if no common value is left, which the hash then shows up. */
static uint16_t value_of(const struct replay *replay, const uint16_t *place, uint64_t heap) {
  const struct row *row = replay->row, *end = row + replay->rows;
  uint8_t *restrict seen = replay->seen;
  memcpy(seen, replay->rare[heap & 1], replay->span);
  if (heap > 2 * replay->reach) {
    for (; row < end; row++) seen[*(place - row->back) ^ row->value] = 1;
  } else {
    for (; row < end; row++)
      if (row->back < heap && !(replay->game.unequal && 2 * row->part == heap))
        seen[*(place - row->back) ^ row->value] = 1;
  }
  const uint8_t *missing = memchr(seen, 0, replay->span);
  return missing ? (uint16_t)(missing - seen) : 0;
}

static void generate(struct replay *replay, uint16_t *labels, uint16_t *values, uint64_t length) {
  size_t made = replay->generator->finish(replay->generator, replay->heap, length, true, labels);
  if (!values) return;
  replay->primitives->decode(replay->coding, replay->heap, made, labels, values);
  memset(values + made, 0, (length - made) * sizeof *values);
}

bool replay_next(struct replay *replay, uint16_t *values, uint64_t count, struct stop stop,
                 struct failure *failure) {
  for (uint64_t done = 0, length; done < count; done += length, replay->heap += length) {
    if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped during a replay");
    length = least(count - done, PIECE);
    if (replay->held + length > replay->room) {
      memmove(replay->history, replay->history + replay->held - replay->reach,
              replay->reach * sizeof *replay->history);
      replay->held = replay->reach;
    }
    uint16_t *piece = replay->history + replay->held;
    replay->held += length;
    if (replay->generating) {
      generate(replay, piece, values ? values + done : NULL, length);
      continue;
    }
    for (uint64_t i = 0; i < length; i++) piece[i] = value_of(replay, piece + i, replay->heap + i);
    if (values) memcpy(values + done, piece, length * sizeof *values);
  }
  return true;
}

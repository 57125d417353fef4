#include "kernel/stream/wide.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

/* A row is far if it reaches back a block or more.  When one thread generates the whole stream, it
 * marks RUN_LANES heaps at a time. */
enum { BLOCK = MARK_LANES, RUN_LANES = 256, MOST_NEAR_PIECES = 4 * (MAX_DIGITS + 2) };

/* Lane i has the options of the far rows, for heap i and the least take that splits.  The other
 * takes find theirs in the `span` lanes before. */
struct wide {
  struct generator generator;
  const struct primitives *primitives;
  struct rows far; /* rising; `back` includes the least take */
  unsigned limit, words, span, takes;
  uint8_t shift[MAX_DIGITS + 1]; /* by take, from the lane `span` before */
  unsigned tile, places;
  /* By place: how many of the furthest rows are marked, in a line of its own; `span` sets; and the
   * tile's sets. */
  uint64_t *place;
  size_t place_words;
  uint64_t *carried; /* the sets of the last `span` heaps */
  uint64_t *united;  /* for a block, of all takes */
  size_t pieces;
  struct near_piece piece[MOST_NEAR_PIECES];
};

enum { LINE_WORDS = 8 };

unsigned wide_words(unsigned limit, struct coding coding) {
  unsigned words = LINE_WORDS;
  while (64 * words < most(limit, coding.below + 1U)) words *= 2;
  return words;
}

/* Adds every option that the far rows give one lane, whatever its size. */
static void mark_lane(const struct wide *wide, const uint16_t *labels, uint64_t *set) {
  for (size_t row = 0; row < wide->far.count; row++) {
    unsigned option = *(labels - wide->far.back[row]) ^ wide->far.label[row];
    if (option < 64 * wide->words && !set_has(set, option)) set_add(set, option);
  }
}

static void start(struct generator *self, uint64_t first, const uint16_t *labels) {
  (void)first;
  struct wide *wide = (struct wide *)self;
  memset(wide->carried, 0, wide->span * wide->words * sizeof *wide->carried);
  for (unsigned lane = 0; lane < wide->span; lane++)
    mark_lane(wide, labels - wide->span + lane, wide->carried + lane * wide->words);
}

static uint64_t *place_of(const struct wide *wide, uint64_t first) {
  return wide->place + first / wide->tile % wide->places * wide->place_words;
}

static uint64_t *sets_of(const struct wide *wide, uint64_t *place) {
  return place + LINE_WORDS + wide->span * wide->words;
}

/* Marks the rows that reach back `back` heaps or more, but for the furthest `marked`.  Gives the
 * number that are marked then.  The nearest come first, as they fill the sets soonest. */
static size_t mark(const struct wide *wide, size_t marked, uint64_t back, const uint16_t *labels,
                   uint64_t *sets, unsigned lanes) {
  size_t end = wide->far.count - marked, first = end;
  for (size_t step = 256; step; step /= 16)
    while (first >= step && wide->far.back[first - step] >= back) first -= step;
  if (first < end)
    wide->primitives->mark(
        rows_part(wide->far, first, end - first), labels,
        (struct sets){sets, wide->words, lanes, wide->generator.marked_bound, .lossy = false});
  return wide->far.count - first;
}

static void advance(struct generator *self, uint64_t first, uint64_t finished, bool fresh,
                    const uint16_t *labels) {
  const struct wide *wide = (struct wide *)self;
  uint64_t *place = place_of(wide, first);
  if (fresh) memset(place, 0, wide->place_words * sizeof *place);
  *place =
      mark(wide, *place, first + wide->tile - finished, labels, sets_of(wide, place), wide->tile);
}

/* Each heap starts from the least index that its set lacks.  The first heap to which a near row
 * gives that moves on to the next; those before it are then right.  Past the marked bound a set
 * says nothing, so such a heap goes through the far rows by itself. */
static size_t settle(struct wide *wide, const uint64_t *sets, size_t heaps, uint16_t *labels) {
  const struct stream_loops *loops = &wide->primitives->stream;
  unsigned bound = (unsigned)least(wide->generator.marked_bound, wide->limit);
  uint16_t index[BLOCK];
  loops->unite(sets - wide->span * wide->words, wide->words, heaps, wide->shift, wide->takes,
               wide->united, index);
  uint64_t past = 0, complete = 0;
  for (size_t lane = 0; lane < heaps; lane++) {
    labels[lane] = COMMON | index[lane];
    past |= (uint64_t)(index[lane] >= bound) << lane;
  }
  for (size_t lane = 0;;) {
    size_t end = past ? (size_t)__builtin_ctzll(past) : heaps;
    lane += loops->first_given(wide->piece, wide->pieces, labels + lane, end - lane);
    if (lane == heaps) return heaps;
    uint64_t *set = wide->united + lane * wide->words, bit = UINT64_C(1) << lane;
    if (past & bit)
      for (unsigned take = 0; take < wide->takes; take++)
        mark_lane(wide, labels + lane - wide->span + wide->shift[take], set);
    unsigned next =
        set_next_missing(set, wide->words, labels[lane] % COMMON + (past & bit ? 0U : 1U));
    complete |= past & bit;
    past = next >= bound && !(complete & bit) ? past | bit : past & ~bit;
    if (next >= wide->limit && complete & bit) return lane;
    labels[lane] = (uint16_t)(COMMON | next);
  }
}

/* Up to a tile of heaps, of whose far rows the furthest `*place` are marked. */
static size_t finish_run(struct wide *wide, uint64_t *place, size_t heaps, uint16_t *labels) {
  size_t carried = wide->span * wide->words;
  uint64_t *sets = sets_of(wide, place);
  unsigned lanes = (unsigned)round_up(heaps, BLOCK);
  memcpy(sets - carried, wide->carried, carried * sizeof *sets);
  size_t marked = mark(wide, *place, lanes, labels, sets, lanes);
  for (size_t done = 0; done < heaps; done += BLOCK) {
    mark(wide, marked, 0, labels + done, sets + done * wide->words, BLOCK);
    size_t some = least(BLOCK, heaps - done),
           made = settle(wide, sets + done * wide->words, some, labels + done);
    if (made < some) return done + made;
  }
  memcpy(wide->carried, sets + heaps * wide->words - carried, carried * sizeof *sets);
  return heaps;
}

static size_t finish(struct generator *self, uint64_t first, size_t heaps, bool fresh,
                     uint16_t *labels) {
  struct wide *wide = (struct wide *)self;
  uint64_t *place = place_of(wide, first);
  for (size_t done = 0; done < heaps; done += wide->tile) {
    if (fresh) memset(place, 0, wide->place_words * sizeof *place);
    size_t asked = least(heaps - done, wide->tile),
           made = finish_run(wide, place, asked, labels + done);
    if (made < asked) return done + made;
  }
  return heaps;
}

/* Puts the row in the first piece that has room for it. */
static void add_near_row(struct wide *wide, uint64_t back, unsigned label) {
  int64_t partner = -(int64_t)round_up(back, PIECE_ROWS);
  size_t at = (size_t)-partner - back;
  struct near_piece *piece = wide->piece;
  while (piece < wide->piece + wide->pieces &&
         (piece->partner != partner || piece->label[at] != NO_ROW))
    piece++;
  if (piece == wide->piece + wide->pieces) {
    wide->pieces++;
    piece->partner = partner;
    for (unsigned i = 0; i < PIECE_ROWS; i++) piece->label[i] = NO_ROW;
  }
  piece->label[at] = (uint16_t)label;
}

static void list_rows(struct wide *wide, struct generator_settings settings, uint64_t *back,
                      uint16_t *label) {
  const struct game *game = settings.game;
  struct rows rare = settings.rare;
  wide->far = (struct rows){back, label, 0};
  for (size_t row = 0; row < rare.count; row++) {
    bool far = rare.back[row] + game->split[0] >= BLOCK;
    back[wide->far.count] = rare.back[row] + game->split[0];
    label[wide->far.count] = rare.label[row];
    wide->far.count += far;
    for (unsigned i = 0; !far && i < game->splits; i++)
      add_near_row(wide, rare.back[row] + game->split[i], rare.label[row] ^ COMMON);
  }
  /* Under a position class an odd take turns a common heap into a rare option. */
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] & LEAVES_ONE && !(take & settings.coding.by_position))
      add_near_row(wide, take, 0);
}

static void wide_free(struct generator *self) {
  struct wide *wide = (struct wide *)self;
  free(wide->place);
  free(wide);
}

struct generator *wide_create(struct generator_settings settings) {
  const struct game *game = settings.game;
  unsigned limit = generator_limit(settings.tally, settings.coding);
  unsigned words = wide_words(limit, settings.coding),
           tile = settings.places > 1 ? settings.tile : RUN_LANES;
  unsigned span = split_span(game);
  size_t place_words = LINE_WORDS + (span + tile) * words, rows = settings.rare.count;
  size_t all_words = settings.places * place_words + (span + BLOCK) * words;
  struct wide *wide = aligned_alloc(alignof(struct wide), sizeof *wide);
  /* The rows follow the sets, in the same block. */
  uint64_t *memory = aligned_alloc(64, round_up(8 * all_words + 10 * rows, 64));
  if (!wide || !memory) {
    free(wide);
    free(memory);
    return NULL;
  }
  /* A heap past the marked bound goes through every row by itself while the other threads wait.  So
   * the more tiles are under way, the fewer such heaps are allowed. */
  unsigned bound = generator_bound(settings.tally, settings.coding, 192 + 64 * settings.places);
  *wide = (struct wide){{start, advance, finish, wide_free, .marked_bound = bound},
                        settings.primitives,
                        .limit = limit,
                        words,
                        span,
                        game->splits,
                        .tile = tile,
                        settings.places,
                        memory,
                        place_words,
                        memory + settings.places * place_words,
                        memory + all_words - BLOCK * words};
  for (unsigned i = 0; i < game->splits; i++)
    wide->shift[i] = (uint8_t)(most_split(game) - game->split[i]);
  list_rows(wide, settings, memory + all_words, (uint16_t *)(memory + all_words + rows));
  return &wide->generator;
}

#include "kernel/stream/narrow.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { LOOKS_BACK = MAX_BLOCK + MAX_SHIFT, LEAST_LAP = 1 << 14, LEAST_SHARED_LAP = 1 << 18 };

/* The nibbles of heap n stand at place `kept` + n % `lap`.  As a lap ends, the last `kept` move to
 * the front. */
struct narrow {
  struct generator generator;
  const struct stream_loops *loops;
  struct recurrence recurrence;
  struct nibble_row *rows;
  uint64_t *patterns;
  uint8_t *nibbles; /* the low ones, and `size` further on the high ones */
  size_t reach, kept, lap, size;
  unsigned tile, places;
  uint8_t *ahead; /* by place: a count of rows, in a line of its own, and then their marks */
  size_t ahead_size;
  struct marks marks;
};

static size_t nibbles_kept(const struct game *game, struct rows rare) {
  return round_up(generator_reach(game, rare) + LOOKS_BACK, MAX_BLOCK);
}

static size_t lap_for(size_t kept, bool shared) {
  return round_up(most(shared ? LEAST_SHARED_LAP : LEAST_LAP, kept / 4), LEAST_LAP);
}

static size_t row_count(const struct game *game, struct rows rare) {
  return rare.count * game->splits + game->largest_take + 1;
}

enum { PATTERN_BYTES = (NO_INDEX + 1) * (BLOCK_WORDS + 4) * sizeof(uint64_t) };

uint64_t narrow_memory(const struct game *game, struct rows rare) {
  size_t kept = nibbles_kept(game, rare);
  return 2 * (kept + lap_for(kept, false)) + PATTERN_BYTES +
         row_count(game, rare) * sizeof(struct nibble_row);
}

static struct nibble_row nibble_row(uint64_t back, unsigned label) {
  return (struct nibble_row){-(int64_t)back, label % 16 * 0x01010101, label / 16 % 16 * 0x01010101};
}

/* Lists the rows that are not shared, and reach back from..to-1 heaps. */
static struct nibble_rows list_single(struct generator_settings settings, size_t unshared,
                                      uint64_t from, uint64_t to, struct nibble_row **end) {
  const struct game *game = settings.game;
  struct nibble_row *first = *end;
  for (size_t row = unshared; row-- > 0;)
    for (unsigned i = 0; i < game->splits; i++) {
      uint64_t back = settings.rare.back[row] + game->split[i];
      if (from <= back && back < to) *(*end)++ = nibble_row(back, settings.rare.label[row]);
    }
  /* Under a position class an odd take turns a common heap into a rare option. */
  for (unsigned take = game->largest_take; take > 0; take--)
    if (game->digit[take] & LEAVES_ONE && !(take & settings.coding.by_position) && from <= take &&
        take < to)
      *(*end)++ = nibble_row(take, 0);
  return (struct nibble_rows){first, (size_t)(*end - first)};
}

/* The furthest rows come first, since they need not wait for the block before. */
static void list_rows(struct generator_settings settings, struct nibble_row *end,
                      struct recurrence *recurrence) {
  const struct game *game = settings.game;
  unsigned block = settings.primitives->stream.block;
  size_t row = settings.rare.count;
  recurrence->shared.row = end;
  for (; row && game->splits && settings.rare.back[row - 1] + game->split[0] >= block; row--)
    *end++ = nibble_row(settings.rare.back[row - 1] + game->split[0], settings.rare.label[row - 1]);
  recurrence->shared.count = settings.rare.count - row;
  for (unsigned i = 1; i < game->splits; i++)
    recurrence->shift[recurrence->shifts++] = game->split[i] - game->split[0];
  recurrence->far = list_single(settings, row, block, UINT64_MAX, &end);
  recurrence->near = list_single(settings, row, 0, block, &end);
}

/* Marks as few indices as leave only the odd block to be worked out heap by heap. */
static void choose_sets(struct generator_settings settings, struct recurrence *recurrence) {
  /* Such a block holds up every thread. */
  uint64_t share = settings.places > 1 ? 1 << 17 : 8192;
  unsigned bound = generator_bound(settings.tally, settings.coding, share);
  unsigned nearest = MAX_BLOCK, groups = bound / 16;
  for (size_t row = 0; row < recurrence->near.count; row++)
    nearest = (unsigned)least(nearest, (uint64_t)-recurrence->near.row[row].partner);
  recurrence->groups = groups;
  for (unsigned bits = 64; bits >= 16; bits /= 2)
    if (64 / bits <= nearest &&
        heaps_from_index(settings.tally, settings.coding, bits - 1) <= settings.tally->to / 8192) {
      recurrence->set_bits = bits;
      recurrence->groups = bits < 64 ? bits / 16 : (unsigned)least(groups, 4);
    }
}

static void make_patterns(struct narrow *generator) {
  struct recurrence *recurrence = &generator->recurrence;
  unsigned bits = recurrence->set_bits, places = 64 / bits,
           words = generator->loops->block / places;
  uint64_t *pattern = generator->patterns, *nearest = pattern + (NO_INDEX + 1) * BLOCK_WORDS;
  recurrence->pattern = pattern;
  recurrence->nearest = nearest;
  memset(pattern, 0xff, PATTERN_BYTES);
  for (unsigned place = 0; place < places; place++)
    for (unsigned index = 0; index <= NO_INDEX; index++, pattern += words) {
      for (size_t i = 0; index < NO_INDEX && i < recurrence->near.count; i++) {
        struct nibble_row row = recurrence->near.row[i];
        unsigned option = index ^ (row.high % 16 * 16 + row.low % 16),
                 heap = place + (unsigned)-row.partner - places;
        if (option < bits - 1)
          pattern[heap / places] &= ~(UINT64_C(1) << (heap % places * bits + option));
      }
      *nearest++ = pattern[0];
    }
}

static struct nibbles nibbles_of(const struct narrow *narrow, uint64_t heap) {
  uint8_t *low = narrow->nibbles + narrow->kept + heap % narrow->lap;
  return (struct nibbles){low, low + narrow->size};
}

static void start(struct generator *self, uint64_t first, const uint16_t *labels) {
  struct narrow *narrow = (struct narrow *)self;
  struct nibbles at = nibbles_of(narrow, first);
  /* The rows reach a heap less than that, so heap 0, which is no part of any split, stays out. */
#pragma omp simd
  for (ptrdiff_t i = 1 - (ptrdiff_t)narrow->reach; i < 0; i++) {
    at.low[i] = labels[i] & COMMON ? labels[i] % 16 : NO_LOW;
    at.high[i] = labels[i] / 16 % 16;
  }
  narrow->marks.carried = false;
}

static size_t *marked_rows(const struct narrow *narrow, uint64_t first) {
  return (size_t *)(narrow->ahead + first / narrow->tile % narrow->places * narrow->ahead_size);
}

static void advance(struct generator *self, uint64_t first, uint64_t finished, bool fresh,
                    const uint16_t *labels) {
  (void)labels;
  const struct narrow *narrow = (struct narrow *)self;
  struct nibble_rows rows = narrow->recurrence.shared;
  size_t *marked = marked_rows(narrow, first);
  if (fresh) memset(marked, 0, narrow->ahead_size);
  /* The partners of a tile in the next lap are not in their places yet. */
  if (first / narrow->lap != finished / narrow->lap) return;
  size_t end = *marked;
  for (size_t step = 256; step; step /= 16)
    while (end + step <= rows.count &&
           (uint64_t)-rows.row[end + step - 1].partner >= first + narrow->tile - finished)
      end += step;
  if (end == *marked) return;
  narrow->loops->mark_ahead((struct nibble_rows){rows.row + *marked, end - *marked},
                            nibbles_of(narrow, first), narrow->tile, narrow->recurrence.groups,
                            (uint8_t *)marked + MAX_BLOCK);
  *marked = end;
}

/* Some heaps of one lap: whole blocks, or else less than one. */
static size_t generate(struct narrow *narrow, uint64_t first, size_t heaps, uint16_t *labels) {
  struct nibbles at = nibbles_of(narrow, first);
  uint16_t last[MAX_BLOCK];
  bool whole = heaps >= MAX_BLOCK;
  size_t made =
      least(heaps, narrow->loops->generate(&narrow->recurrence, at, most(heaps, MAX_BLOCK),
                                           &narrow->marks, whole ? labels : last));
  if (!whole) memcpy(labels, last, made * sizeof *labels);
  narrow->marks.carried = whole;
  narrow->marks.ahead = NULL;
  if ((first + heaps) % narrow->lap == 0) {
    memmove(narrow->nibbles, narrow->nibbles + narrow->lap, narrow->kept);
    memmove(narrow->nibbles + narrow->size, narrow->nibbles + narrow->size + narrow->lap,
            narrow->kept);
  }
  return made;
}

static size_t finish(struct generator *self, uint64_t first, size_t heaps, bool fresh,
                     uint16_t *labels) {
  struct narrow *narrow = (struct narrow *)self;
  if (!fresh) {
    narrow->marks.rows = *marked_rows(narrow, first);
    narrow->marks.ahead = (uint8_t *)marked_rows(narrow, first) + MAX_BLOCK;
  }
  for (size_t done = 0, asked; done < heaps; done += asked) {
    asked = least(heaps - done, narrow->lap - (first + done) % narrow->lap);
    if (asked > MAX_BLOCK) asked -= asked % MAX_BLOCK;
    size_t made = generate(narrow, first + done, asked, labels + done);
    if (made < asked) return done + made;
  }
  return heaps;
}

static void narrow_free(struct generator *self) {
  struct narrow *narrow = (struct narrow *)self;
  free(narrow->nibbles);
  free(narrow->patterns);
  free(narrow->rows);
  free(narrow->ahead);
  free(narrow);
}

struct generator *narrow_create(struct generator_settings settings) {
  struct narrow *narrow = aligned_alloc(alignof(struct narrow), sizeof *narrow);
  if (!narrow) return NULL;
  size_t kept = nibbles_kept(settings.game, settings.rare),
         lap = lap_for(kept, settings.places > 1);
  /* A block that is begun near the end of a lap passes it. */
  size_t size = kept + lap + MAX_BLOCK;
  *narrow = (struct narrow){
      {start, advance, finish, .free = narrow_free},
      &settings.primitives->stream,
      .recurrence.limit = generator_limit(settings.tally, settings.coding),
      .rows = malloc(row_count(settings.game, settings.rare) * sizeof *narrow->rows),
      aligned_alloc(MAX_BLOCK, PATTERN_BYTES),
      aligned_alloc(MAX_BLOCK, 2 * size),
      generator_reach(settings.game, settings.rare),
      kept,
      lap,
      size,
      settings.tile,
      settings.places};
  struct recurrence *recurrence = &narrow->recurrence;
  if (narrow->rows) {
    list_rows(settings, narrow->rows, recurrence);
    choose_sets(settings, recurrence);
  }
  narrow->ahead_size =
      MAX_BLOCK + (settings.places > 1 ? 2 * recurrence->groups * settings.tile : 0);
  narrow->ahead = aligned_alloc(MAX_BLOCK, settings.places * narrow->ahead_size);
  if (!narrow->nibbles || !narrow->patterns || !narrow->rows || !narrow->ahead) {
    narrow_free(&narrow->generator);
    return NULL;
  }
  memset(narrow->nibbles, NO_LOW, size);
  memset(narrow->nibbles + size, 0, size);
  if (recurrence->set_bits) make_patterns(narrow);
  narrow->generator.marked_bound = 16 * recurrence->groups;
  narrow->generator.set_bits = recurrence->set_bits;
  return &narrow->generator;
}

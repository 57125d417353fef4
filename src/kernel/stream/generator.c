#include "kernel/stream/generator.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { LOOKS_BACK = MAX_BLOCK + MAX_SHIFT, LEAST_ROOM = 1 << 14 };

struct generator {
  const struct stream_loops *loops;
  struct recurrence recurrence;
  struct nibble_row *rows;
  uint64_t *patterns;
  uint8_t *nibbles; /* the low ones, and `size` further on the high ones */
  size_t kept, size, next;
};

unsigned generator_limit(const struct tally *tally, struct coding coding) {
  unsigned top = 0;
  for (unsigned value = 0; value < tally->span; value++)
    if (tally->entry[value][0].count || tally->entry[value][1].count)
      top = (unsigned)most(top, coding_index(coding, value));
  return (unsigned)round_up(top + 1, 8);
}

/* Under a position class the option 0 of endless ones is common at every other heap. */
bool generator_serves(const struct game *game, const struct tally *tally, struct coding coding) {
  return generator_limit(tally, coding) <= NO_INDEX && !(game->endless_ones && coding.by_position);
}

/* From here on every row has a partner, and no move that leaves one heap leaves a rare one. */
uint64_t generator_reach(const struct game *game, struct rows rare) {
  return (rare.count ? rare.back[rare.count - 1] : 0) + game->largest_take + 1;
}

static size_t nibbles_kept(const struct game *game, struct rows rare) {
  return round_up(generator_reach(game, rare) + LOOKS_BACK, MAX_BLOCK);
}

static size_t nibbles_size(size_t kept) {
  return kept + round_up(most(LEAST_ROOM, kept / 4), MAX_BLOCK);
}

static size_t row_count(const struct game *game, struct rows rare) {
  return rare.count * game->splits + game->largest_take + 1;
}

enum { PATTERN_BYTES = (NO_INDEX + 1) * (BLOCK_WORDS + 4) * sizeof(uint64_t) };

uint64_t generator_memory(const struct game *game, struct rows rare) {
  return 2 * nibbles_size(nibbles_kept(game, rare)) + PATTERN_BYTES +
         row_count(game, rare) * sizeof(struct nibble_row);
}

static struct nibble_row nibble_row(uint64_t back, unsigned code) {
  return (struct nibble_row){-(int64_t)back, code % 16 * 0x01010101, code / 16 % 16 * 0x01010101};
}

/* Lists the rows that are not shared, and reach back from..to-1 heaps. */
static struct nibble_rows list_single(struct generator_settings settings, size_t unshared,
                                      uint64_t from, uint64_t to, struct nibble_row **end) {
  const struct game *game = settings.game;
  struct nibble_row *first = *end;
  for (size_t row = unshared; row-- > 0;)
    for (unsigned i = 0; i < game->splits; i++) {
      uint64_t back = settings.rare.back[row] + game->split[i];
      if (from <= back && back < to) *(*end)++ = nibble_row(back, settings.rare.code[row]);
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
  unsigned block = settings.loops->block;
  size_t row = settings.rare.count;
  recurrence->shared.row = end;
  for (; row && game->splits && settings.rare.back[row - 1] + game->split[0] >= block; row--)
    *end++ = nibble_row(settings.rare.back[row - 1] + game->split[0], settings.rare.code[row - 1]);
  recurrence->shared.count = settings.rare.count - row;
  for (unsigned i = 1; i < game->splits; i++)
    recurrence->shift[recurrence->shifts++] = game->split[i] - game->split[0];
  recurrence->far = list_single(settings, row, block, UINT64_MAX, &end);
  recurrence->near = list_single(settings, row, 0, block, &end);
}

/* Marks as few indices as leave only the odd block to be worked out heap by heap. */
static void choose_sets(struct generator_settings settings, struct recurrence *recurrence) {
  const struct tally *tally = settings.tally;
  uint64_t from[NO_INDEX + 2] = {0};
  for (unsigned value = 0; value < tally->span; value++)
    from[least(coding_index(settings.coding, value), NO_INDEX)] +=
        tally->entry[value][0].count + tally->entry[value][1].count;
  for (unsigned index = NO_INDEX + 1; index-- > 0;) from[index] += from[index + 1];
  unsigned nearest = MAX_BLOCK, groups = 1;
  for (size_t row = 0; row < recurrence->near.count; row++)
    nearest = (unsigned)least(nearest, (uint64_t)-recurrence->near.row[row].partner);
  while (from[16 * groups] > from[0] / 8192) groups++;
  recurrence->groups = groups;
  for (unsigned bits = 64; bits >= 16; bits /= 2)
    if (64 / bits <= nearest && from[bits - 1] <= from[0] / 8192) {
      recurrence->set_bits = bits;
      recurrence->groups = bits < 64 ? bits / 16 : (unsigned)least(groups, 4);
    }
}

static void make_patterns(struct generator *generator) {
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

struct generator *generator_create(struct generator_settings settings) {
  struct generator *generator = calloc(1, sizeof *generator);
  if (!generator) return NULL;
  generator->loops = settings.loops;
  generator->next = generator->kept = nibbles_kept(settings.game, settings.rare);
  generator->size = nibbles_size(generator->kept);
  generator->nibbles = aligned_alloc(MAX_BLOCK, 2 * generator->size);
  generator->patterns = aligned_alloc(MAX_BLOCK, PATTERN_BYTES);
  generator->rows = malloc(row_count(settings.game, settings.rare) * sizeof *generator->rows);
  if (!generator->nibbles || !generator->patterns || !generator->rows) {
    generator_free(generator);
    return NULL;
  }
  /* Once a whole reach is taken, the next heap stands at `kept`. */
  generator->next -= generator_reach(settings.game, settings.rare);
  memset(generator->nibbles, NO_LOW, generator->next);
  memset(generator->nibbles + generator->size, 0, generator->next);
  generator->recurrence.limit = generator_limit(settings.tally, settings.coding);
  list_rows(settings, generator->rows, &generator->recurrence);
  choose_sets(settings, &generator->recurrence);
  if (generator->recurrence.set_bits) make_patterns(generator);
  return generator;
}

void generator_free(struct generator *generator) {
  if (!generator) return;
  free(generator->nibbles);
  free(generator->patterns);
  free(generator->rows);
  free(generator);
}

void generator_sets(const struct generator *generator, unsigned *bound, unsigned *set_bits) {
  *bound = 16 * generator->recurrence.groups;
  *set_bits = generator->recurrence.set_bits;
}

/* Gives the place of the next heap, with room for a block or more. */
static struct nibbles make_room(struct generator *generator, size_t *room) {
  uint8_t *low = generator->nibbles, *high = low + generator->size;
  if (generator->size - generator->next < MAX_BLOCK) {
    memmove(low, low + generator->next - generator->kept, generator->kept);
    memmove(high, high + generator->next - generator->kept, generator->kept);
    generator->next = generator->kept;
  }
  *room = generator->size - generator->next;
  return (struct nibbles){low + generator->next, high + generator->next};
}

void generator_take(struct generator *generator, uint64_t first, const uint16_t *codes,
                    size_t heaps) {
  for (size_t done = 0, some; done < heaps; done += some, generator->next += some) {
    struct nibbles at = make_room(generator, &some);
    some = least(some, heaps - done);
#pragma omp simd
    for (size_t i = 0; i < some; i++) {
      at.low[i] = codes[done + i] & COMMON ? codes[done + i] % 16 : NO_LOW;
      at.high[i] = codes[done + i] / 16 % 16;
    }
    /* Heap 0 is no part of any split, whatever its class. */
    if (first + done == 0) at.low[0] = NO_LOW;
  }
}

size_t generator_run(struct generator *generator, size_t heaps, uint16_t *codes) {
  const struct stream_loops *loops = generator->loops;
  for (size_t done = 0, asked; done < heaps; done += asked) {
    struct nibbles at = make_room(generator, &asked);
    uint16_t last[MAX_BLOCK];
    size_t made, left = heaps - done;
    if (left >= MAX_BLOCK) {
      asked = least(asked, left) / MAX_BLOCK * MAX_BLOCK;
      made = loops->generate(&generator->recurrence, at, asked, codes + done);
    } else {
      made = least(asked = left, loops->generate(&generator->recurrence, at, MAX_BLOCK, last));
      memcpy(codes + done, last, made * sizeof *codes);
    }
    if (made < asked) return done + made;
    generator->next += made;
  }
  return heaps;
}

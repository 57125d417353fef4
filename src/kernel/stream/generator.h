/* Goes on from the last heaps of a table on the guess that no new heap is rare.  Each heap gets the
 * least common index that none of its options has.  That much is exact, since a common option has a
 * rare part or comes from a move that does not split, and all of those are rows here.  What is
 * guessed is only that each smaller rare value is an option.
 *
 * There are two kinds: narrow.c keeps each index in a byte, and wide.c works on labels. */
#ifndef OCTAB_GENERATOR_H
#define OCTAB_GENERATOR_H

#include "game/game.h"
#include "game/tally.h"
#include "kernel/coding.h"
#include "kernel/isa/primitives.h"

/* The labels may be read so many heaps further back than the reach, but those may be anything that
 * has no bit of NO_ROW. */
enum { GENERATOR_SLACK = 128 };

struct generator_settings {
  const struct primitives *primitives;
  const struct game *game;
  struct coding coding;
  struct rows rare;          /* every rare heap but heap 0, rising, and its label with COMMON set */
  const struct tally *tally; /* of the heaps so far, or further */
  /* With more than one place, tile n is the heaps from n * tile on, and uses place n % places. */
  unsigned tile, places;
};

/* In each call `labels` stands for heap `first`, and has the labels of the heaps before that. */
struct generator {
  /* Makes `first` the next heap. */
  void (*start)(struct generator *self, uint64_t first, const uint16_t *labels);

  /* Marks, for a later tile, the rows whose partners lie before heap `finished`.  Any thread may do
   * so, beside the others and the one that finishes.  `fresh` is for the tile's first call. */
  void (*advance)(struct generator *self, uint64_t first, uint64_t finished, bool fresh,
                  const uint16_t *labels);

  /* Writes the labels of the next heaps: a tile or a part of it, or with one place any number.
   * Gives their number, which is less if one meets the limit. */
  size_t (*finish)(struct generator *self, uint64_t first, size_t heaps, bool fresh,
                   uint16_t *labels);

  void (*free)(struct generator *self);
  unsigned marked_bound, set_bits; /* how it goes about a block: see struct recurrence */
};

/* A multiple of 8 above every index in the tally, so that it seldom changes.  The generator stops
 * at a heap that reaches it. */
unsigned generator_limit(const struct tally *tally, struct coding coding);

/* How many heaps of the tally have this index or a larger one. */
uint64_t heaps_from_index(const struct tally *tally, struct coding coding, unsigned index);

/* The reciprocal of the chance that two heaps have the same index: n, if n indices are equally
 * frequent. */
double index_spread(const struct tally *tally, struct coding coding);
/* The least multiple of 16 that all but one heap in `share` have their index under. */
unsigned generator_bound(const struct tally *tally, struct coding coding, uint64_t share);

/* Whether the indices fit, and the generator knows all the game's common options. */
bool generator_serves(const struct game *game, const struct tally *tally, struct coding coding);

/* The first heap that can be generated, and also how many before it the generator must be given. */
static inline uint64_t generator_reach(const struct game *game, struct rows rare) {
  return (rare.count ? rare.back[rare.count - 1] : 0) + game->largest_take + 1;
}

#endif

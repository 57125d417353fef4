/* Goes on from the last heaps of a table on the guess that no new heap is rare.  Each heap gets the
 * least common index that none of its options has.  That much is exact, since a common option has a
 * rare part or comes from a move that does not split, and all of those are rows here.  What is
 * guessed is only that each smaller rare value is an option. */
#ifndef OCTAB_GENERATOR_H
#define OCTAB_GENERATOR_H

#include "game/game.h"
#include "game/tally.h"
#include "kernel/coding.h"
#include "kernel/isa/rows.h"
#include "kernel/isa/stream_loops.h"

struct generator;

struct generator_settings {
  const struct stream_loops *loops;
  const struct game *game;
  struct coding coding;
  struct rows rare;          /* every rare heap but heap 0, rising */
  const struct tally *tally; /* of the heaps so far, or further */
};

/* A multiple of 8 above every index in the tally, so that it seldom changes.  The generator stops
 * at a heap that reaches it. */
unsigned generator_limit(const struct tally *tally, struct coding coding);

/* Whether the indices fit a byte, and the generator knows all the game's common options. */
bool generator_serves(const struct game *game, const struct tally *tally, struct coding coding);

/* The first heap that can be generated, and also how many before it the generator must be given. */
uint64_t generator_reach(const struct game *game, struct rows rare);
uint64_t generator_memory(const struct game *game, struct rows rare);

/* NULL for want of memory. */
struct generator *generator_create(struct generator_settings settings);
void generator_free(struct generator *generator);

/* How it goes about a block: see struct recurrence. */
void generator_sets(const struct generator *generator, unsigned *bound, unsigned *set_bits);

/* Takes the codes of heaps that are known, from heap `first` on, as the next ones. */
void generator_take(struct generator *generator, uint64_t first, const uint16_t *codes,
                    size_t heaps);

/* Writes the codes of the next heaps.  Gives their number, which is less if it meets the limit. */
size_t generator_run(struct generator *generator, size_t heaps, uint16_t *codes);

#endif

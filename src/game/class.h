/* Rare/common classes.  A mask sorts heaps into rare and common ones so that a split worth a
 * common value has exactly one rare part.  That holds for any mask; a good one makes few rare. */
#ifndef OCTAB_CLASS_H
#define OCTAB_CLASS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"
#include "game/game.h"
#include "game/tally.h"

struct rare_class {
  unsigned mask;
  bool by_position; /* the heap's parity counts too */
};

/* 0x7b8 or 7b8: always hexadecimal, from 1 to 0xffff.  Else STATUS_USAGE and the cause. */
bool mask_parse(const char *text, unsigned *mask, struct failure *failure);

static inline bool class_is_rare(const struct game *game, struct rare_class class, unsigned value,
                                 uint64_t heap) {
  unsigned rare_parity = class.by_position ? (unsigned)(heap + game->split[0]) & 1 : 0;
  return (unsigned)__builtin_parity(value & class.mask) == rare_parity;
}

/* Says whether a class, which has so many rare heaps, may be chosen. */
typedef bool class_filter(const void *context, struct rare_class class, uint64_t rare_count);

/* The fewest rare heaps, then the value class, then the lowest mask.  `allows` may be NULL; if it
 * allows none the mask is 0.  Fails only for memory. */
bool class_choose(const struct game *game, const struct tally *tally, class_filter *allows,
                  const void *context, struct rare_class *best, struct failure *failure);
/* The same, among all classes. */
bool class_best(const struct game *game, const struct tally *tally, struct rare_class *best,
                struct failure *failure);

/* A first or last heap means nothing where its count is 0. */
struct invariants {
  uint64_t rare_count, last_rare, max_value, max_index, zero_count, last_zero;
};

struct invariants class_invariants(const struct game *game, const struct tally *tally,
                                   struct rare_class class);

#endif

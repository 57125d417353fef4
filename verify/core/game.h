// The rules.  Digit k of an octal code says what taking k counters may leave: 1 nothing, 2 one
// heap, 4 two heaps.  Grundy's game splits a heap into two unequal ones.
#ifndef VERIFY_GAME_H
#define VERIFY_GAME_H

#include "common.h"

typedef struct {
  char name[72];
  bool grundy;   // splits must be unequal
  bool endless;  // every digit past `places` is 1, as in 0.6111...
  unsigned places, digit[MAX_TAKE + 1];
  unsigned splits, split[MAX_TAKE + 1];  // the takes that may leave two heaps
  bool has_position_class;
} Game;
typedef struct {
  unsigned mask;
  bool position;
} Class;

static inline const char *class_name(Class class) { return class.position ? "position" : "value"; }

static inline bool takes_whole(const Game *game, uint64_t heap) {
  return heap > game->places ? game->endless : game->digit[heap] & 1;
}

// One past the largest smaller part of a split of `remainder` counters.
static inline uint64_t parts_end(const Game *game, uint64_t remainder) {
  return game->grundy ? (remainder + 1) / 2 : remainder / 2 + 1;
}

// Whether `value` is rare at `heap`, as that heap's value or as one of its options.
static inline bool is_rare(const Game *game, Class class, uint64_t heap, unsigned value) {
  return (unsigned)__builtin_parity(value & class.mask) ==
         (class.position ? (heap + game->split[0]) % 2 : 0);
}

#endif

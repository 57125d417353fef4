/* The rules of an octal game, or of Grundy's game. */
#ifndef OCTAB_GAME_H
#define OCTAB_GAME_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"

enum { MAX_DIGITS = 64, GAME_NAME_SIZE = 72, VALUE_LIMIT = 1 << 16 };

/* The bits of a digit: what a take may leave. */
enum { LEAVES_NONE = 1, LEAVES_ONE = 2, LEAVES_TWO = 4 };

struct game {
  char name[GAME_NAME_SIZE];     /* the normal form: "0.007", "4.0", "grundy" */
  uint8_t digit[MAX_DIGITS + 1]; /* by take; digit[0] is 0 or 4 */
  unsigned largest_take;         /* the place of the last non-zero digit */
  uint8_t split[MAX_DIGITS + 1]; /* the takes that may leave two heaps, rising */
  unsigned splits;
  bool unequal; /* Grundy's game: the two heaps must differ */
};

/* Takes ".007", "0.0070", "4.", "Grundy".  Anything else fails with STATUS_USAGE and the cause. */
bool game_parse(const char *code, struct game *game, struct failure *failure);

/* True if the game has splitting takes, all of one parity, so that position classes exist. */
bool game_has_position_classes(const struct game *game);

/* G(heap) from the definition, given values[0..heap).  VALUE_LIMIT means too large to store. */
unsigned game_value(const struct game *game, const uint16_t *values, uint64_t heap);

#endif

/* The rules of an octal game, or of Grundy's game. */
#ifndef OCTAB_GAME_H
#define OCTAB_GAME_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"

enum { MAX_DIGITS = 64, GAME_NAME_SIZE = 72, VALUE_LIMIT = 1 << 16 };

/* The longest codes of which all are tried, in a survey or an atlas. */
enum { SURVEY_MOST_DIGITS = 5 };

/* The bits of a digit: what a take may leave. */
enum { LEAVES_NONE = 1, LEAVES_ONE = 2, LEAVES_TWO = 4 };

struct game {
  char name[GAME_NAME_SIZE];     /* the normal form: "0.007", "4.0", "0.6111...", "grundy" */
  uint8_t digit[MAX_DIGITS + 1]; /* by take; digit[0] is 0 or 4 */
  unsigned largest_take; /* the place of the last digit that differs from the endless tail */
  uint8_t split[MAX_DIGITS + 1]; /* the takes that may leave two heaps, rising */
  unsigned splits;
  bool unequal; /* Grundy's game: the two heaps must differ */
  /* Every take past largest_take has digit 1 rather than 0, so every larger heap has the option 0.
   * digit[] is 0 there all the same, and digit[largest_take] may be 0. */
  bool endless_ones;
};

/* Takes each way of writing a game in docs/commands.md.  Else STATUS_USAGE and the cause. */
bool game_parse(const char *text, struct game *game, struct failure *failure);

/* The octal game with these digits.  With endless ones, the last three must be ones. */
struct game game_of_digits(const uint8_t digit[MAX_DIGITS + 1], bool endless_ones);

/* What the books call it, such as "Dawson's Chess"; NULL if it has only its code. */
const char *game_title(const struct game *game);

/* The largest take that splits, and how far it lies above the least; both 0 if none splits. */
static inline unsigned most_split(const struct game *game) {
  return game->splits ? game->split[game->splits - 1] : 0;
}
static inline unsigned split_span(const struct game *game) {
  return most_split(game) - game->split[0];
}

/* True if the game has splitting takes, all of one parity, so that position classes exist. */
bool game_has_position_classes(const struct game *game);

/* G(heap) from the definition, given values[0..heap).  VALUE_LIMIT means too large to store. */
unsigned game_value(const struct game *game, const uint16_t *values, uint64_t heap);

#endif

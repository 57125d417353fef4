/* Reads the code of a hexadecimal game, in which a take may leave up to three heaps, and computes
 * its values in normal play. */
#ifndef OCTAB_STUDY_SALTUS_GAME_H
#define OCTAB_STUDY_SALTUS_GAME_H

#include "game/game.h"

enum { MAX_HEX_HEAPS = 30000, MAX_PARTS = 3 };

static const char HEX_DIGITS[] = "0123456789abcdef";

struct hex_game {
  uint8_t digit[MAX_DIGITS + 1]; /* by take; bit j allows leaving j heaps */
  unsigned digits;               /* trailing zeros count */
  char name[GAME_NAME_SIZE];     /* as hex_parse() read it, in the form "0.3f0" */
};

/* Takes "0.3f0", ".3F0".  Anything else fails with STATUS_USAGE and the cause. */
bool hex_parse(const char *code, struct hex_game *game, struct failure *failure);

/* The value of a hexadecimal digit, or -1. */
int hex_digit(char letter);

/* The most heaps that a move may leave. */
unsigned hex_most_parts(const struct hex_game *game);

/* G(0..last), for the caller to free. */
unsigned *hex_values(const struct hex_game *game, unsigned last);

#endif

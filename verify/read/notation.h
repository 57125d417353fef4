// Games, counts and sizes, as people write them.
#ifndef VERIFY_NOTATION_H
#define VERIFY_NOTATION_H

#include "core/game.h"

#define GAME_FORMS                                                                                 \
  "an octal code such as 0.007 or 0.6111... (only a 1 may go on for ever), a name such as kayles " \
  "or grundy, or a set such as S(2,5,7)"

// tests/samples/README.md has the rules.  Each is false for text that breaks them.
bool parse_game(const char *text, Game *game);
bool parse_count(const char *text, uint64_t *count);
bool parse_size(const char *text, uint64_t *bytes);

#endif

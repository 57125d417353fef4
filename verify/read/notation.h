#ifndef VERIFY_NOTATION_H
#define VERIFY_NOTATION_H

#include "game/game.h"

#define GAME_FORMS                                                                                 \
  "an octal code such as 0.007 or 0.6111... (only a 1 may go on for ever), a name such as kayles " \
  "or grundy, or a set such as S(2,5,7)"
bool parse_game(const char *text, Game *game);

#endif

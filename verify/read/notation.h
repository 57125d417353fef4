#ifndef VERIFY_NOTATION_H
#define VERIFY_NOTATION_H

#include "game/game.h"

bool parse_game(const char *text, Game *game);

#endif

#include "game/game.h"

// Fills in what follows from the digits.
void list_splits(Game *game) {
  for (unsigned k = 0; k <= game->places; k++)
    if (game->digit[k] & 4) game->split[game->splits++] = k;
  game->has_position_class = game->splits > 0;
  for (unsigned i = 0; i < game->splits; i++)
    if ((game->split[i] + game->split[0]) % 2) game->has_position_class = false;
}

const char *class_name(Class class) { return class.position ? "position" : "value"; }

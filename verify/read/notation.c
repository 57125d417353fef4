// Games as people write them.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "read/notation.h"

bool parse_game(const char *text, Game *game) {
  *game = (Game){.grundy = strcasecmp(text, "grundy") == 0};
  if (game->grundy) {
    game->digit[0] = 4;
    snprintf(game->name, sizeof game->name, "grundy");
  } else {
    if (*text == '0' || *text == '4') game->digit[0] = (unsigned)(*text++ - '0');
    if (*text++ != '.') return false;
    size_t places = strspn(text, "01234567");
    if (text[places] != '\0' || (places == 0 && game->digit[0] == 0)) return false;
    while (places > 0 && text[places - 1] == '0') places--;
    if (places > MAX_TAKE) return false;
    game->places = (unsigned)places;
    for (size_t k = 1; k <= places; k++) game->digit[k] = (unsigned)(text[k - 1] - '0');
    snprintf(game->name, sizeof game->name, "%c.%.*s", game->digit[0] ? '4' : '0',
             (int)MAX(places, 1), places ? text : "0");
  }
  list_splits(game);
  return true;
}

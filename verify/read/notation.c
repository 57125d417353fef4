// Games as the books and the OEIS write them.
#include "read/notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool skip(const char **text, const char *word) {
  bool there = strncmp(*text, word, strlen(word)) == 0;
  if (there) *text += strlen(word);
  return there;
}

// What a name stands for, going by its letters and digits alone.  Any other text is itself.
static const char *look_up(const char *text) {
  static const char *const names[][2] = {{"grundy", "grundy"},     {"grundysgame", "grundy"},
                                         {"kayles", "0.77"},       {"officers", "0.6"},
                                         {"treblecross", "0.007"}, {"dawsonschess", "0.137"},
                                         {"dawsonskayles", "0.07"}};
  char letters[16] = "";
  size_t count = 0;
  for (const char *c = text; *c && count + 1 < sizeof letters; c++)
    if (isalnum((unsigned char)*c)) letters[count++] = (char)tolower((unsigned char)*c);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (strcmp(letters, names[i][0]) == 0) return names[i][1];
  return text;
}

// A take of a subtraction set leaves one heap or none.
static bool read_set(const char *text, const char *close, Game *game) {
  do {
    char *end;
    long take = strtol(text, &end, 10);
    if (take < 1 || take > MAX_TAKE) return false;
    game->digit[take] = 3;
    game->places = MAX(game->places, (unsigned)take);
    text = end + strspn(end, " ");
  } while (skip(&text, ","));
  return strcmp(text, close) == 0;
}

// Whether what follows a code's digits says that a 1 goes on for ever.  After one 1, dots could
// mean that a longer group repeats.
static bool repeats_one(const char *end, size_t places) {
  if (strcmp(end, "...") == 0 || strcmp(end, "…") == 0)
    return places >= 2 && strncmp(end - 2, "11", 2) == 0;
  const char *close = skip(&end, "(1") ? ")" : skip(&end, "[1") ? "]" : NULL;
  return close && strcmp(end + strspn(end, "1"), close) == 0;
}

static bool read_code(const char *text, Game *game) {
  bool whole = *text == '0' || *text == '4';
  if (whole) game->digit[0] = (unsigned)(*text++ - '0');
  if (!skip(&text, ".") && !skip(&text, "·") && !skip(&text, "•") && !skip(&text, "⋅"))
    return false;
  size_t places = strspn(text, "01234567");
  game->endless = repeats_one(text + places, places);
  if (!game->endless && (text[places] != '\0' || (places == 0 && !whole))) return false;
  while (places > 0 && text[places - 1] == (game->endless ? '1' : '0')) places--;
  if (places + (game->endless ? 3 : 0) > MAX_TAKE) return false;
  game->places = (unsigned)places;
  for (size_t k = 1; k <= places; k++) game->digit[k] = (unsigned)(text[k - 1] - '0');
  return true;
}

static void write_code(Game *game) {
  char digits[MAX_TAKE + 1] = "";
  for (unsigned k = 1; k <= game->places; k++) digits[k - 1] = (char)('0' + game->digit[k]);
  const char *ending = game->endless ? "111..." : game->places ? "" : "0";
  stpcpy(stpcpy(stpcpy(game->name, game->digit[0] ? "4." : "0."), digits), ending);
}

bool parse_game(const char *text, Game *game) {
  text = look_up(text);
  *game = (Game){0};
  if (strcmp(text, "grundy") == 0) {
    *game = (Game){.name = "grundy", .grundy = true, .digit = {4}};
  } else {
    bool named = (*text == 'S' || *text == 's') && (text[1] == '(' || text[1] == '{');
    text += named;
    const char *close = skip(&text, "{") ? "}" : named && skip(&text, "(") ? ")" : NULL;
    if (!(close ? read_set(text, close, game) : read_code(text, game))) return false;
    write_code(game);
  }
  list_splits(game);
  return true;
}

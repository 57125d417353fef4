#include "game/game.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In its name an endless tail is written as this many ones, which count as digits. */
enum { ONES_SHOWN = 3, MOST_LETTERS = 16 };

static const struct {
  const char *name, *letters, *code;
} NAMED[] = {
    {"Kayles", "kayles", "0.77"},
    {"Officers", "officers", "0.6"},
    {"Treblecross", "treblecross", "0.007"},
    {"Dawson's Chess", "dawsonschess", "0.137"},
    {"Dawson's Kayles", "dawsonskayles", "0.07"},
    {"Grundy's game", "grundysgame", "grundy"},
    {NULL, "grundy", "grundy"},
};
enum { NAMED_COUNT = sizeof NAMED / sizeof *NAMED };

const char *game_title(const struct game *game) {
  for (int i = 0; i < NAMED_COUNT; i++)
    if (strcmp(game->name, NAMED[i].code) == 0) return NAMED[i].name;
  return NULL;
}

struct game game_of_digits(const uint8_t digit[MAX_DIGITS + 1], bool endless_ones) {
  struct game game = {.largest_take = MAX_DIGITS, .endless_ones = endless_ones};
  while (game.largest_take && digit[game.largest_take] == endless_ones) game.largest_take--;
  char *out = game.name;
  for (unsigned take = 0; take <= game.largest_take; take++) {
    game.digit[take] = digit[take];
    if (digit[take] & LEAVES_TWO) game.split[game.splits++] = (uint8_t)take;
    *out++ = (char)('0' + digit[take]);
    if (take == 0) *out++ = '.';
  }
  const char *end = endless_ones ? "111..." : game.largest_take ? "" : "0";
  (void)snprintf(out, (size_t)(game.name + sizeof game.name - out), "%s", end);
  return game;
}

static bool refuse(const char *code, const char *reason, struct failure *failure) {
  return fail(failure, STATUS_USAGE, "'%.80s' is not a game: %s", code, reason);
}

static bool skip(const char **text, const char *prefix) {
  bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
  if (found) *text += strlen(prefix);
  return found;
}

/* The code that a name stands for; `text` itself if it is no name. */
static const char *code_of_name(const char *text) {
  char letters[MOST_LETTERS + 1] = {0};
  size_t length = 0;
  for (const unsigned char *at = (const unsigned char *)text; *at && length < MOST_LETTERS; at++)
    if (*at < 0x80 && isalnum(*at)) letters[length++] = (char)tolower(*at);
  for (int i = 0; i < NAMED_COUNT; i++)
    if (strcmp(letters, NAMED[i].letters) == 0) return NAMED[i].code;
  return text;
}

/* `at` follows the opening bracket. */
static bool parse_set(const char *code, const char *at, const char *closing, struct game *game,
                      struct failure *failure) {
  uint8_t digit[MAX_DIGITS + 1] = {0};
  bool sound = false;
  do {
    char *end = NULL;
    at += strspn(at, " ");
    sound = isdigit((unsigned char)*at);
    if (!sound) break;
    unsigned long take = strtoul(at, &end, 10);
    if (take < 1 || take > MAX_DIGITS)
      return refuse(code, "the members of a subtraction set lie from 1 to 64", failure);
    digit[take] = LEAVES_NONE | LEAVES_ONE;
    at = end + strspn(end, " ");
  } while (skip(&at, ","));
  if (!sound || strcmp(at, closing) != 0)
    return refuse(code, "write a subtraction set as S(2,5,7) or {2,5,7}", failure);
  *game = game_of_digits(digit, false);
  return true;
}

/* What follows the `length` octal digits of a code must say that ones go on for ever. */
static bool parse_tail(const char *code, const char *digits, size_t length,
                       struct failure *failure) {
  const char *tail = digits + length;
  bool dots = strcmp(tail, "...") == 0 || strcmp(tail, "…") == 0;
  if (dots && length >= 2 && tail[-1] == '1' && tail[-2] == '1') return true;
  if (*tail == '(' || *tail == '[') {
    size_t ones = strspn(tail + 1, "1");
    if (ones && strcmp(tail + 1 + ones, *tail == '(' ? ")" : "]") == 0) return true;
  } else if (!dots) {
    if (strpbrk(tail, "+-") && tolower((unsigned char)*tail) == 'e')
      return refuse(code, "it looks like a float; write the code out, in quotes", failure);
    if (!isxdigit((unsigned char)*tail))
      return refuse(code, "only the digits 0 to 7 may follow the point", failure);
    return fail(failure, STATUS_USAGE,
                "'%.80s' is not a game: %c is not an octal digit; for a hexadecimal code see "
                "'octab-study saltus'",
                code, *tail);
  }
  return refuse(code,
                "the only digit that may go on for ever is 1, as in 0.6111... or 0.6(1); with any "
                "other, a heap has ever more takes that leave something",
                failure);
}

static bool parse_digits(const char *code, struct game *game, struct failure *failure) {
  const char *digits = code;
  bool splits_whole = skip(&digits, "4");
  bool led = splits_whole || skip(&digits, "0");
  if (!(skip(&digits, ".") || skip(&digits, "·") || skip(&digits, "•") || skip(&digits, "⋅")) ||
      (!led && !*digits))
    return refuse(code,
                  "write an octal code that starts with 0. or 4., such as \"0.007\" (in quotes, if "
                  "a script writes it), a name such as kayles or grundy, or a set such as S(2,5,7)",
                  failure);
  size_t length = strspn(digits, "01234567");
  bool endless = digits[length];
  if (endless && !parse_tail(code, digits, length, failure)) return false;
  while (length && digits[length - 1] == '0' + endless) length--;
  size_t written = length + (endless ? ONES_SHOWN : 0);
  if (written > MAX_DIGITS)
    return fail(failure, STATUS_USAGE, "the game has %zu digits; the limit is %d", written,
                MAX_DIGITS);
  uint8_t digit[MAX_DIGITS + 1] = {splits_whole ? LEAVES_TWO : 0};
  for (size_t take = 1; take <= MAX_DIGITS; take++)
    digit[take] = take <= length ? (uint8_t)(digits[take - 1] - '0') : endless;
  *game = game_of_digits(digit, endless);
  return true;
}

bool game_parse(const char *text, struct game *game, struct failure *failure) {
  const char *code = code_of_name(text), *at = code;
  if ((skip(&at, "S") || skip(&at, "s")) && skip(&at, "("))
    return parse_set(code, at, ")", game, failure);
  if (skip(&at, "{")) return parse_set(code, at, "}", game, failure);
  if (strcmp(code, "grundy") != 0) return parse_digits(code, game, failure);
  *game = (struct game){.name = "grundy", .digit = {LEAVES_TWO}, .splits = 1, .unequal = true};
  return true;
}

bool game_has_position_classes(const struct game *game) {
  for (unsigned i = 1; i < game->splits; i++)
    if ((game->split[i] ^ game->split[0]) & 1) return false;
  return game->splits > 0;
}

/* Most options are seen already, and a store would make the next one wait. */
static void see(uint64_t *seen, unsigned value) {
  if (!(seen[value / 64] >> value % 64 & 1)) seen[value / 64] |= UINT64_C(1) << value % 64;
}

unsigned game_value(const struct game *game, const uint16_t *values, uint64_t heap) {
  uint64_t seen[VALUE_LIMIT / 64 + 1] = {game->endless_ones && heap > game->largest_take};
  for (unsigned take = 1; take <= game->largest_take && take <= heap; take++) {
    if (take == heap && game->digit[take] & LEAVES_NONE) see(seen, 0);
    if (take < heap && game->digit[take] & LEAVES_ONE) see(seen, values[heap - take]);
  }
  for (unsigned i = 0; i < game->splits && game->split[i] < heap; i++) {
    uint64_t remainder = heap - game->split[i];
    for (uint64_t part = 1; 2 * part + game->unequal <= remainder; part++)
      see(seen, values[part] ^ values[remainder - part]);
  }
  unsigned word = 0;
  while (!~seen[word]) word++;
  return 64 * word + (unsigned)__builtin_ctzll(~seen[word]);
}

#include "game/game.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool parse_digits(const char *code, struct game *game, struct failure *failure) {
  const char *digits = code;
  if (*digits == '0' || *digits == '4') game->digit[0] = (uint8_t)(*digits++ - '0');
  if (*digits++ != '.' || strcmp(code, ".") == 0)
    return fail(failure, STATUS_USAGE,
                "'%.80s' is not a game: write an octal code that starts with 0. or 4., such as "
                "\"0.007\" (in quotes, if a script writes it), or grundy",
                code);
  size_t length = strspn(digits, "01234567");
  char stray = digits[length];
  if (stray == '8' || stray == '9')
    return fail(failure, STATUS_USAGE, "'%.80s' is not a game: %c is not an octal digit", code,
                stray);
  if (stray == 'e' || stray == 'E')
    return fail(failure, STATUS_USAGE,
                "'%.80s' is not a game: it looks like a float; write the code out, in quotes",
                code);
  if (stray)
    return fail(failure, STATUS_USAGE,
                "'%.80s' is not a game: only the digits 0 to 7 may follow the point", code);
  while (length && digits[length - 1] == '0') length--;
  if (length > MAX_DIGITS)
    return fail(failure, STATUS_USAGE, "the game has %zu digits; the limit is %d", length,
                MAX_DIGITS);
  for (size_t take = 1; take <= length; take++)
    game->digit[take] = (uint8_t)(digits[take - 1] - '0');
  game->largest_take = (unsigned)length;
  (void)snprintf(game->name, sizeof game->name, "%c.%.*s", '0' + game->digit[0],
                 length ? (int)length : 1, length ? digits : "0");
  return true;
}

bool game_parse(const char *code, struct game *game, struct failure *failure) {
  struct game parsed = {.name = "grundy"};
  parsed.unequal = strcasecmp(code, parsed.name) == 0;
  if (parsed.unequal)
    parsed.digit[0] = LEAVES_TWO;
  else if (!parse_digits(code, &parsed, failure))
    return false;
  for (unsigned take = 0; take <= parsed.largest_take; take++)
    if (parsed.digit[take] & LEAVES_TWO) parsed.split[parsed.splits++] = (uint8_t)take;
  *game = parsed;
  return true;
}

bool game_has_position_classes(const struct game *game) {
  for (unsigned i = 1; i < game->splits; i++)
    if ((game->split[i] ^ game->split[0]) & 1) return false;
  return game->splits > 0;
}

static void see(uint64_t *seen, unsigned value) { seen[value / 64] |= UINT64_C(1) << value % 64; }

unsigned game_value(const struct game *game, const uint16_t *values, uint64_t heap) {
  uint64_t seen[VALUE_LIMIT / 64 + 1] = {0};
  for (unsigned take = 1; take <= game->largest_take && take <= heap; take++) {
    if (take == heap && game->digit[take] & LEAVES_NONE) see(seen, 0);
    if (take < heap && game->digit[take] & LEAVES_ONE) see(seen, values[heap - take]);
  }
  for (unsigned i = 0; i < game->splits && game->split[i] < heap; i++) {
    uint64_t rest = heap - game->split[i];
    for (uint64_t part = 1; 2 * part + game->unequal <= rest; part++)
      see(seen, values[part] ^ values[rest - part]);
  }
  unsigned word = 0;
  while (!~seen[word]) word++;
  return 64 * word + (unsigned)__builtin_ctzll(~seen[word]);
}

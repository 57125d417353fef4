// Counts and sizes as people write them.
#include <ctype.h>
#include <string.h>

#include "read/quantity.h"

// Reads digits, in groups of three after a comma.  Returns where they end, or NULL.
static const char *digits(const char *text, uint64_t *number) {
  if (!isdigit((unsigned char)*text)) return NULL;
  for (*number = 0;; text++) {
    size_t run = *text == ',' || *text == '_' ? strspn(text + 1, "0123456789") : 0;
    if (*text == ',' ? run == 3 : run > 0) continue;
    if (!isdigit((unsigned char)*text)) return text;
    if (__builtin_mul_overflow(*number, 10, number) ||
        __builtin_add_overflow(*number, *text - '0', number))
      return NULL;
  }
}

static bool scale(uint64_t *number, uint64_t base, uint64_t power) {
  if (power > 64) return false;
  while (power-- > 0)
    if (__builtin_mul_overflow(*number, base, number)) return false;
  return *number != NONE;
}

static const char *past_spaces(const char *text) { return text + strspn(text, " \t"); }

// The rest of a decimal such as 5.12e+02, which is worked out exactly.
static bool decimal(const char *text, uint64_t *count) {
  bool point = *text == '.';
  const char *fraction = text += point;
  uint64_t places = strspn(fraction, "0123456789"), power = 0;
  text += places;
  if (*text == 'e' || *text == 'E')
    text = digits(text + 1 + (text[1] == '+'), &power);
  else if (point && places != 1)
    return false;  // 1.000 is a thousand to many
  while (places > 0 && fraction[places - 1] == '0') places--;
  if (!text || *past_spaces(text) || places > power) return false;
  for (uint64_t i = 0; i < places; i++)
    if (!scale(count, 10, 1) || __builtin_add_overflow(*count, fraction[i] - '0', count))
      return false;
  return scale(count, 10, power - places);
}

bool parse_count(const char *text, uint64_t *count) {
  text = digits(past_spaces(text), count);
  if (!text) return false;
  const char *sign = past_spaces(text);
  if (*sign != '^' && strncmp(sign, "**", 2) != 0) return decimal(text, count);
  uint64_t base = *count, power;
  *count = 1;
  text = digits(past_spaces(sign + (*sign == '^' ? 1 : 2)), &power);
  return text && !*past_spaces(text) && scale(count, base, power);
}

bool parse_size(const char *text, uint64_t *bytes) {
  static const char units[] = "KMGT";
  *bytes = 0;
  text = past_spaces(text);
  if (*text != '.' && !(text = digits(text, bytes))) return false;
  double fraction = 0, place = 1;
  if (*text == '.') {
    if (!isdigit((unsigned char)*++text)) return false;
    for (; isdigit((unsigned char)*text); text++) fraction += (*text - '0') * (place /= 10);
  }
  text = past_spaces(text);
  const char *unit = *text ? strchr(units, toupper((unsigned char)*text)) : NULL;
  uint64_t power = unit ? (uint64_t)(unit - units) + 1 : 0;
  if (unit) text += 1 + (toupper((unsigned char)text[1]) == 'I');
  text += toupper((unsigned char)*text) == 'B';
  if (*past_spaces(text) || !scale(bytes, 1024, power)) return false;
  *bytes += (uint64_t)(fraction * (double)(UINT64_C(1) << 10 * power));
  return true;
}

// Counts and sizes as people write them.
#include <ctype.h>
#include <string.h>
#include <strings.h>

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

bool parse_count(const char *text, uint64_t *count) {
  uint64_t base = 10, power = 0;
  text = digits(text, count);
  if (!text) return false;
  if (*text == '^' || strncmp(text, "**", 2) == 0) {
    base = *count;
    *count = 1;
    text = digits(text + (*text == '^' ? 1 : 2), &power);
  } else if (*text == 'e' || *text == 'E') {
    text = digits(text + 1, &power);
  }
  return text && *text == '\0' && scale(count, base, power);
}

bool parse_size(const char *text, uint64_t *bytes) {
  static const char units[] = "BKMGT";
  text = digits(text, bytes);
  if (!text) return false;
  text += strspn(text, " ");
  if (*text == '\0') return *bytes != NONE;
  const char *unit = strchr(units, toupper((unsigned char)*text++));
  return unit && (*text == '\0' || !strcasecmp(text, "B") || !strcasecmp(text, "iB")) &&
         scale(bytes, 1024, (uint64_t)(unit - units));
}

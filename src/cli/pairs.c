#include "cli/pairs.h"

#include <stdio.h>
#include <string.h>

#include "cli/output.h"
#include "game/game.h"

enum { MOST_DIGITS = 20, LONGEST_LINE = 2 * MOST_DIGITS + 2 };

void pairs_begin(struct pairs *pairs, enum format format, const char *columns) {
  pairs->format = format;
  pairs->used = format == FORMAT_CSV ? (size_t)sprintf(pairs->text, "%s\n", columns) : 0;
}

bool pairs_flush(struct pairs *pairs, struct failure *failure) {
  size_t used = pairs->used;
  pairs->used = 0;
  return output_bytes(pairs->text, used, failure);
}

/* Writes the number at `at`, which has room for MOST_DIGITS, and gives its length. */
static size_t put_decimal(char *at, uint64_t number) {
  char digits[2 * MOST_DIGITS] = {0}, *first = digits + MOST_DIGITS;
  do {
    *--first = (char)('0' + number % 10);
    number /= 10;
  } while (number);
  memcpy(at, first, MOST_DIGITS); /* a fixed size is copied in line */
  return (size_t)(digits + MOST_DIGITS - first);
}

static bool make_room(struct pairs *pairs, size_t lines, struct failure *failure) {
  return pairs->used + lines * LONGEST_LINE <= sizeof pairs->text || pairs_flush(pairs, failure);
}

bool pairs_add(struct pairs *pairs, uint64_t first, uint64_t second, struct failure *failure) {
  if (!make_room(pairs, 1, failure)) return false;
  char *at = pairs->text + pairs->used;
  at += put_decimal(at, first);
  *at++ = pairs->format == FORMAT_CSV ? ',' : ' ';
  at += put_decimal(at, second);
  *at++ = '\n';
  pairs->used = (size_t)(at - pairs->text);
  return true;
}

/* Adds ten lines from a multiple of ten on.  Their heaps differ only in the last digit, so the rest
 * is converted once; and each value is converted only the first time that it occurs. */
static void add_ten(struct pairs *pairs, uint64_t heap, const uint16_t *values) {
  static struct {
    char text[MOST_DIGITS];
    uint8_t length;
  } decimal[VALUE_LIMIT];
  char tens[MOST_DIGITS], separator = pairs->format == FORMAT_CSV ? ',' : ' ';
  size_t length = put_decimal(tens, heap / 10);
  char *at = pairs->text + pairs->used;
  for (unsigned digit = 0; digit < 10; digit++) {
    unsigned value = values[digit];
    if (!decimal[value].length)
      decimal[value].length = (uint8_t)put_decimal(decimal[value].text, value);
    at = (char *)memcpy(at, tens, sizeof tens) + length;
    *at++ = (char)('0' + digit);
    *at++ = separator;
    at = (char *)memcpy(at, decimal[value].text, MOST_DIGITS) + decimal[value].length;
    *at++ = '\n';
  }
  pairs->used = (size_t)(at - pairs->text);
}

bool pairs_add_values(struct pairs *pairs, uint64_t heap, const uint16_t *values, size_t count,
                      struct failure *failure) {
  if (pairs->format == FORMAT_U16) return output_bytes(values, count * sizeof *values, failure);
  for (size_t i = 0; i < count;) {
    if (heap + i >= 10 && (heap + i) % 10 == 0 && i + 10 <= count) {
      if (!make_room(pairs, 10, failure)) return false;
      add_ten(pairs, heap + i, values + i);
      i += 10;
    } else {
      if (!pairs_add(pairs, heap + i, values[i], failure)) return false;
      i++;
    }
  }
  return true;
}

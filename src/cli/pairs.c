#include "cli/pairs.h"

#include <stdio.h>
#include <string.h>

#include "cli/output.h"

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

static void put_decimal(struct pairs *pairs, uint64_t number, char after) {
  char digits[2 * MOST_DIGITS] = {0}, *first = digits + MOST_DIGITS;
  do {
    *--first = (char)('0' + number % 10);
    number /= 10;
  } while (number);
  size_t length = (size_t)(digits + MOST_DIGITS - first);
  memcpy(pairs->text + pairs->used, first, MOST_DIGITS); /* a fixed size is copied in line */
  pairs->text[pairs->used + length] = after;
  pairs->used += length + 1;
}

bool pairs_add(struct pairs *pairs, uint64_t first, uint64_t second, struct failure *failure) {
  if (pairs->used + LONGEST_LINE > sizeof pairs->text && !pairs_flush(pairs, failure)) return false;
  put_decimal(pairs, first, pairs->format == FORMAT_CSV ? ',' : ' ');
  put_decimal(pairs, second, '\n');
  return true;
}

bool pairs_add_values(struct pairs *pairs, uint64_t heap, const uint16_t *values, size_t count,
                      struct failure *failure) {
  if (pairs->format == FORMAT_U16) return output_bytes(values, count * sizeof *values, failure);
  for (size_t i = 0; i < count; i++)
    if (!pairs_add(pairs, heap + i, values[i], failure)) return false;
  return true;
}

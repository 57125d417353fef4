#include "cli/rows.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/output.h"

enum { MOST_DIGITS = 20, LONGEST_ROW = 2 * MOST_DIGITS + 2 };

bool format_parse(const char *name, enum format *format, struct failure *failure) {
  static const char *const names[FORMATS] = {"text", "bfile", "csv", "u16"};
  for (*format = FORMAT_TEXT; *format < FORMATS; ++*format)
    if (strcasecmp(name, names[*format]) == 0) return true;
  return fail(failure, STATUS_USAGE, "unknown format '%.80s'; use text, bfile, csv or u16", name);
}

void rows_begin(struct rows *rows, enum format format, const char *columns) {
  rows->format = format;
  rows->used = format == FORMAT_CSV ? (size_t)sprintf(rows->text, "%s\n", columns) : 0;
}

bool rows_flush(struct rows *rows, struct failure *failure) {
  (void)fwrite(rows->text, 1, rows->used, stdout);
  rows->used = 0;
  return output_flush(failure);
}

static void put_decimal(struct rows *rows, uint64_t number, char after) {
  char digits[2 * MOST_DIGITS] = {0}, *first = digits + MOST_DIGITS;
  do {
    *--first = (char)('0' + number % 10);
    number /= 10;
  } while (number);
  size_t length = (size_t)(digits + MOST_DIGITS - first);
  memcpy(rows->text + rows->used, first, MOST_DIGITS); /* a fixed size is copied in line */
  rows->text[rows->used + length] = after;
  rows->used += length + 1;
}

bool rows_add(struct rows *rows, uint64_t first, uint64_t second, struct failure *failure) {
  if (rows->used + LONGEST_ROW > sizeof rows->text && !rows_flush(rows, failure)) return false;
  put_decimal(rows, first, rows->format == FORMAT_CSV ? ',' : ' ');
  put_decimal(rows, second, '\n');
  return true;
}

static bool add_raw(struct rows *rows, const uint16_t *values, size_t count,
                    struct failure *failure) {
  for (size_t length; count; count -= length, values += length) {
    length = count < sizeof rows->text / 2 ? count : sizeof rows->text / 2;
    for (size_t i = 0; i < length; i++) {
      uint16_t little = htole16(values[i]);
      memcpy(rows->text + 2 * i, &little, 2);
    }
    rows->used = 2 * length;
    if (!rows_flush(rows, failure)) return false;
  }
  return true;
}

bool rows_add_values(struct rows *rows, uint64_t heap, const uint16_t *values, size_t count,
                     struct failure *failure) {
  if (rows->format == FORMAT_U16) return add_raw(rows, values, count, failure);
  for (size_t i = 0; i < count; i++)
    if (!rows_add(rows, heap + i, values[i], failure)) return false;
  return true;
}

/* Pairs of numbers on standard output, in one of export's formats. */
#ifndef OCTAB_ROWS_H
#define OCTAB_ROWS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

enum format { FORMAT_TEXT, FORMAT_BFILE, FORMAT_CSV, FORMAT_U16, FORMATS };

/* Takes the name of a format, in any letter case. */
bool format_parse(const char *name, enum format *format, struct failure *failure);

/* Gathered here because printf takes ten times as long, and tables have billions of rows. */
struct rows {
  enum format format;
  size_t used;
  char text[1 << 16];
};

/* `columns` is the header that CSV gets. */
void rows_begin(struct rows *rows, enum format format, const char *columns);

/* These fail as output_flush() does.  u16 has the values alone. */
bool rows_add(struct rows *rows, uint64_t first, uint64_t second, struct failure *failure);
bool rows_add_values(struct rows *rows, uint64_t heap, const uint16_t *values, size_t count,
                     struct failure *failure);
bool rows_flush(struct rows *rows, struct failure *failure);

#endif

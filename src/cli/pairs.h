/* Prints pairs of numbers, such as a heap and its value, in a format of `octab export`. */
#ifndef OCTAB_PAIRS_H
#define OCTAB_PAIRS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

enum format { FORMAT_TEXT, FORMAT_BFILE, FORMAT_CSV, FORMAT_U16 };

/* A buffer of text.  printf would take many times as long, and tables have billions of pairs. */
struct pairs {
  enum format format;
  size_t used;
  char text[1 << 16];
};

/* `columns` is the header that CSV gets. */
void pairs_begin(struct pairs *pairs, enum format format, const char *columns);

/* These fail as output_flush() does.  u16 has the values alone. */
bool pairs_add(struct pairs *pairs, uint64_t first, uint64_t second, struct failure *failure);
bool pairs_add_values(struct pairs *pairs, uint64_t heap, const uint16_t *values, size_t count,
                      struct failure *failure);
bool pairs_flush(struct pairs *pairs, struct failure *failure);

#endif

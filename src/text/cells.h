/* Splits a line of a CSV file into its cells, whichever separator a spreadsheet chose. */
#ifndef OCTAB_TEXT_CELLS_H
#define OCTAB_TEXT_CELLS_H

#include <stddef.h>

enum { LONGEST_CSV_LINE = 4000 };

struct cells {
  char *cell[LONGEST_CSV_LINE + 2]; /* from 1, without quotes and outer spaces */
  size_t count, filled;             /* with and without the empty ones at the end */
};

/* Semicolons and tabs if the line has one outside quotes; else commas; else spaces. */
const char *cells_separators(const char *line);

/* Cuts up `line`, which has at most LONGEST_CSV_LINE bytes, in place, at one or two separators. */
void cells_split(struct cells *cells, char *line, const char *separators);

#endif

/* A column of values, with or without one of heaps, as spreadsheets, pandas, numpy and R
 * save it. */
#ifndef OCTAB_CSV_H
#define OCTAB_CSV_H

#include "store/foreign/letters.h"

/* Starts as {0}. */
struct csv {
  size_t heap, value;  /* the columns, from 1; 0 for none */
  size_t heading_size; /* the cells of the heading that names them; 0 for none */
  bool begun;
};

/* No term is found at the end. */
bool csv_next(struct csv *csv, struct letters *letters, struct term *term, struct failure *failure);

#endif

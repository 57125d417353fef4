/* Values from heap 0 on, one to a line or as Python, numpy, R and Mathematica print a list. */
#ifndef OCTAB_FOREIGN_LIST_H
#define OCTAB_FOREIGN_LIST_H

#include "store/foreign/letters.h"

/* Starts as {0}. */
struct listed_values {
  int last; /* the letter that was read last */
  bool begun, from_r, type_follows;
};

/* No term is found at the end. */
bool list_next(struct listed_values *list, struct letters *letters, struct term *term,
               struct failure *failure);

#endif

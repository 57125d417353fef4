/* Prints what `octab export` lists of a range of heaps.  With a period the range may pass the end
 * of the table. */
#ifndef OCTAB_LISTING_H
#define OCTAB_LISTING_H

#include "cli/pairs.h"
#include "explore/stored.h"

enum subject { LIST_VALUES, LIST_RARE, LIST_ZEROS, LIST_RECORDS, LIST_HISTOGRAM, SUBJECTS };

struct listing {
  struct stored_table table;
  enum subject subject;
  enum format format;
  uint64_t from, to;
  int64_t shift;           /* taken off each heap that is printed; at most `from` */
  struct rare_class class; /* for LIST_RARE */
};

bool listing_print(const struct listing *listing, struct failure *failure);

#endif

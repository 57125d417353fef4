#ifndef VERIFY_ROWS_H
#define VERIFY_ROWS_H

#include "claims/facts.h"
#include "read/catalogue.h"

// facts->tally is of the first `heaps` heaps.  Returns the class under which the row holds.
Class compare_row(const Facts *facts, const Row *row, uint64_t heaps);

#endif

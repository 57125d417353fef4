// Compares the table with published rows.  Each figure that differs adds a problem.
#ifndef VERIFY_ROWS_H
#define VERIFY_ROWS_H

#include "claims/facts.h"

// The size at which a row is compared, or NONE.
uint64_t row_size(const Facts *facts, const PublishedRow *row);

// facts->tally is of the first `heaps` heaps.  Returns the class under which the row holds.
Class compare_row(const Facts *facts, const PublishedRow *row, uint64_t heaps);

// A row's depth is compared only if every heap up to its size is checked, at level full.
bool compares_depth(const Facts *facts, const PublishedRow *row);
void compare_depth(const Facts *facts, const PublishedRow *row, uint64_t depth);
// Whether any figure of a row that applies is compared.
bool is_compared(const Facts *facts, const PublishedRow *row);
// Lists the rows that were compared in `established`.
void record_matched_rows(const Facts *facts);

// The rows that do not apply are only counted, unless the values refute a period.  Ends the program
// if there has been any problem.
void try_other_rows(const Facts *facts);

#endif

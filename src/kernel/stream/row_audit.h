/* The audit that marks witness rows into a set for each heap, as tiles do.  Their
 * number follows the time that the searches take, which bears on speed alone. */
#ifndef OCTAB_ROW_AUDIT_H
#define OCTAB_ROW_AUDIT_H

#include "kernel/rank.h"
#include "kernel/stream/audit.h"

/* Starts as {0}. */
struct row_audit {
  const struct table_state *state;
  unsigned words; /* of a set */
  struct ranked_rows rows;
  size_t count;
  uint64_t deepest_row;
  _Atomic size_t used; /* the first so many rows */
};

/* Chooses the rows, and checks them.  `words` must be enough for every index that is audited. */
bool row_audit_learn(struct row_audit *audit, const struct table_state *state, unsigned words,
                     struct resources resources, struct stop stop, struct failure *failure);
void row_audit_free(struct row_audit *audit);

/* The bytes that one audit needs for its sets, and the heaps that it reads before its first. */
size_t row_audit_size(const struct row_audit *audit);
uint64_t row_audit_reach(const struct row_audit *audit);

/* Audits heaps from..to-1. */
void row_audit_run(struct row_audit *audit, uint64_t *sets, uint64_t from, uint64_t to,
                   struct search_state *search, struct audit_result *result);

#endif

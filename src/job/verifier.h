/* Runs octab-verify, the program beside this one, as a child process. */
#ifndef OCTAB_VERIFIER_H
#define OCTAB_VERIFIER_H

#include <limits.h>

#include "results/summary.h"

/* The folder in a table where the verifier notes how far it has come. */
#define RECEIPTS "receipts"

struct verifier {
  const char *table;
  unsigned threads;
  uint64_t memory;
  uint64_t peak; /* of its resident set and ours together, over all calls */
};

bool verifier_find(char program[PATH_MAX], struct failure *failure);

/* Has it make the check, and compare the summary unless that is NULL.  True if there is a verdict,
 * passed or failed, which is then added to *check with its texts in the pool.  A pass is a verdict
 * only if it lists all that was asked.  Else STATUS_STOPPED for a stop, or STATUS_RESOURCES. */
bool verifier_call(struct verifier *verifier, struct check *check, const struct summary *summary,
                   struct pool *pool, struct stop stop, struct failure *failure);

#endif

/* Runs octab-verify, the program beside this one, as a child process. */
#ifndef OCTAB_VERIFIER_H
#define OCTAB_VERIFIER_H

#include <jansson.h>
#include <limits.h>

#include "game/source.h"

struct verifier {
  char program[PATH_MAX];
  const char *table;
  unsigned threads;
  uint64_t memory;
  uint64_t peak; /* of its resident set and ours together, over all calls */
};

bool verifier_find(struct verifier *verifier, struct failure *failure);

/* Has it make `check` (record.h), from `level`, `heaps`, `published`, and any of `from`, `to` and
 * `seed`.  Returns its verdict, whose `result` is "passed" or "failed".  Whatever else happens
 * gives NULL: STATUS_STOPPED if `stop` asked for it, and otherwise STATUS_RESOURCES. */
json_t *verifier_call(struct verifier *verifier, const json_t *check, struct stop stop,
                      struct failure *failure);

#endif

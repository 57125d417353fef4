// What a call has established.  Each check sets its own part once it has held.  A pass is
// written from this alone, in words and as JSON, so that neither can say more.
#ifndef VERIFY_ESTABLISHED_H
#define VERIFY_ESTABLISHED_H

#include <jansson.h>

#include "base/memory.h"
#include "core/period.h"

extern struct Established {
  Range recomputed;        // each of these heaps follows from those before it
  Range rare_heaps;        // so does each of these that is stored as rare
  uint64_t from_receipts;  // heaps that this call did not check, as receipts vouch for them
  bool trusted;            // figures and digest rest on the stored ones of dropped heaps
  json_t *rows;            // {heaps, source, figures} of each published row that matched
  json_t *summary;         // the keys of --summary that matched
  Criterion period;        // whose comparisons held; its period is 0 if there is none
  uint64_t depth;          // of all the heaps, or NONE
} established;             // a range is NONE..NONE until it is set

static inline json_t *count_json(uint64_t count) {
  return count == NONE ? json_null() : json_integer((json_int_t)count);
}

// Ends the program with exit 0.  `opening` says what was done besides.
noreturn void pass(const char *opening);

#endif

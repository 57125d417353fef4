/* The XXH3-128 hash of a list of hashes, added one at a time.  The library keeps its state private,
 * and a certificate must store this one: see "Hashes" in docs/format.md. */
#ifndef OCTAB_DIGEST_H
#define OCTAB_DIGEST_H

#include "base/hash.h"

/* XXH3 absorbs its input into accumulators, in blocks that are made of stripes.  The last stripe is
 * treated apart, so a block is absorbed only once a stripe follows it.  The sizes are in hashes. */
enum { DIGEST_BLOCK = 64, DIGEST_STRIPE = 4, ACCUMULATORS = 8 };

/* {0} is the empty list.  To go on from a stored state, set `absorbed` and the accumulators, and
 * add at least DIGEST_STRIPE hashes before asking for the result. */
struct digest {
  uint64_t absorbed; /* the hashes that are in the accumulators: a multiple of DIGEST_BLOCK */
  uint64_t accumulator[ACCUMULATORS];
  unsigned count; /* the hashes in `pending` */
  struct hash pending[DIGEST_BLOCK + DIGEST_STRIPE];
};

static inline uint64_t digest_length(const struct digest *digest) {
  return digest->absorbed + digest->count;
}

void digest_add(struct digest *digest, struct hash hash);

/* The hash of all that was added, followed by *last unless that is NULL. */
struct hash digest_result(struct digest digest, const struct hash *last);

#endif

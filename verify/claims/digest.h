// The digest of a table's first heaps, and the claims that are made about it.
#ifndef VERIFY_DIGEST_H
#define VERIFY_DIGEST_H

#include "claims/facts.h"

// Where hashes are unlisted, the digest is KNOWN only after a replay.  Until then it is CLAIMED if
// the manifest gives it or its accumulators, and otherwise UNKNOWN.
typedef enum { UNKNOWN, CLAIMED, KNOWN } Certainty;
Certainty table_digest(const Table *table, uint64_t heaps, char *hex);
void set_verdict_digest(const Facts *facts);

// Adds a problem if the digest is wrong.  If that takes a replay to tell, the claim is deferred.
void claim_digest(const Table *table, uint64_t heaps, const char *digest, const char *whose);
// Ends the program, before any work is spent, if a claim needs legs that will not be replayed.
void refuse_uncheckable_digests(void);
void check_deferred_digests(const Facts *facts);

#endif

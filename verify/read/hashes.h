// The digest of a table that has unlisted hashes, and a hash as hexadecimal digits.
#ifndef VERIFY_HASHES_H
#define VERIFY_HASHES_H

#include "read/format.h"

// The digest of `count` value hashes, of which the manifest's accumulators stand for those up to
// the end of the unlisted ones.  At least four must follow.
void resume_digest(const Manifest *manifest, const uint8_t *hashes, uint64_t count,
                   uint8_t *digest);

char *show_hash(const uint8_t *hash, char *hex);

#endif

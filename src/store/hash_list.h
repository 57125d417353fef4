/* The file `hashes`: the value hash of each sealed segment that is not unlisted.  This also works
 * out the digests that those hashes give. */
#ifndef OCTAB_HASH_LIST_H
#define OCTAB_HASH_LIST_H

#include "store/journal.h"
#include "store/manifest.h"

/* With only `journal.path` set, it is an empty list. */
struct hash_list {
  struct journal journal;
  struct unlisted unlisted;
  struct digest all; /* of every sealed segment; empty if the file did not give the save's digest */
};

/* Reads the hashes of a save, and checks that they give its digest. */
enum finding hash_list_open(struct hash_list *hashes, struct path path,
                            const struct manifest *manifest, struct failure *failure);

/* The number of segments that it covers, listed or not. */
uint64_t hash_list_count(const struct hash_list *hashes);

/* Whether none of the segments from..to-1 is unlisted.  The next three ask for that. */
bool hash_list_has(const struct hash_list *hashes, uint64_t from, uint64_t to);

bool hash_list_get(const struct hash_list *hashes, uint64_t segment, struct hash *hash,
                   struct failure *failure);

/* Adds the hashes of segments from..to-1 to *digest. */
bool hash_list_feed(const struct hash_list *hashes, uint64_t from, uint64_t to,
                    struct digest *digest, struct failure *failure);

/* Sets *hash to the hash of the hashes of segments from..to-1. */
bool hash_list_leg_hash(const struct hash_list *hashes, uint64_t from, uint64_t to,
                        struct hash *hash, struct failure *failure);

/* Sets *digest to that of the first `count` segments.  If that would need an unlisted hash, it is
 * the digest of the segments before the unlisted ones. */
bool hash_list_digest(const struct hash_list *hashes, uint64_t count, struct digest *digest,
                      struct failure *failure);

bool hash_list_add(struct hash_list *hashes, struct hash hash, struct failure *failure);

/* Leaves the next segments unlisted, up to `to`.  The accumulators are the digest's at `to`. */
void hash_list_skip(struct hash_list *hashes, uint64_t to, const uint64_t *accumulator);

/* Keeps the first `count` segments.  They must end before the unlisted ones, or at least
 * DIGEST_STRIPE segments after them. */
bool hash_list_cut(struct hash_list *hashes, uint64_t count, struct failure *failure);

#endif

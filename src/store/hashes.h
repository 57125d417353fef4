/* The file `hashes`: the value hashes of sealed segments, and the digests that they give.  Only a
 * running hash of them stays in memory. */
#ifndef OCTAB_HASHES_H
#define OCTAB_HASHES_H

#include "store/ledger.h"
#include "store/manifest.h"

/* Starts as {0}. */
struct hashes {
  struct ledger ledger;
  struct hasher all;
};

static inline uint64_t hashes_count(const struct hashes *hashes) {
  return ledger_size(&hashes->ledger) / HASH_SIZE;
}

/* An empty list, to be written to `path`. */
bool hashes_start(struct hashes *hashes, struct path path, struct failure *failure);

/* Reads through those of a save, and holds them to its digest.  The hashes in a manifest of version
 * 1 become ones that wait to be written. */
enum finding hashes_open(struct hashes *hashes, const char *folder, const struct manifest *manifest,
                         struct failure *failure);

bool hashes_add(struct hashes *hashes, struct hash hash, struct failure *failure);
enum finding hashes_get(const struct hashes *hashes, uint64_t place, struct hash *hash,
                        struct failure *failure);

/* The hash of those from..to-1, followed by `last` unless that is NULL. */
enum finding hashes_digest(const struct hashes *hashes, uint64_t from, uint64_t to,
                           const struct hash *last, struct hash *digest, struct failure *failure);

/* Keeps the first `count`. */
bool hashes_cut(struct hashes *hashes, uint64_t count, struct failure *failure);

void hashes_free(struct hashes *hashes);

#endif

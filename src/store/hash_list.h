/* The file `hashes`: the value hashes of sealed segments, and the digests that they give.  Only a
 * running hash of them stays in memory. */
#ifndef OCTAB_HASH_LIST_H
#define OCTAB_HASH_LIST_H

#include "store/journal.h"
#include "store/manifest.h"

/* Starts as {0}. */
struct hash_list {
  struct journal journal;
  struct hasher all;
};

static inline uint64_t hash_list_count(const struct hash_list *hashes) {
  return journal_size(&hashes->journal) / HASH_SIZE;
}

/* An empty list, to be written to `path`. */
bool hash_list_start(struct hash_list *hashes, struct path path, struct failure *failure);

/* Reads through those of a save, and holds them to its digest.  The hashes in a manifest of version
 * 1 become ones that wait to be written. */
enum finding hash_list_open(struct hash_list *hashes, const char *folder,
                            const struct manifest *manifest, struct failure *failure);

bool hash_list_add(struct hash_list *hashes, struct hash hash, struct failure *failure);
enum finding hash_list_get(const struct hash_list *hashes, uint64_t place, struct hash *hash,
                           struct failure *failure);

/* The hash of those from..to-1, followed by `last` unless that is NULL. */
enum finding hash_list_digest(const struct hash_list *hashes, uint64_t from, uint64_t to,
                              const struct hash *last, struct hash *digest,
                              struct failure *failure);

/* Keeps the first `count`. */
bool hash_list_cut(struct hash_list *hashes, uint64_t count, struct failure *failure);

void hash_list_free(struct hash_list *hashes);

#endif

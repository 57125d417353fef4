#include "store/hash_list.h"

#include <stdlib.h>
#include <string.h>

bool hash_list_start(struct hash_list *hashes, struct path path, struct failure *failure) {
  journal_free(&hashes->journal);
  hashes->journal.path = path;
  return hasher_start(&hashes->all, failure);
}

enum finding hash_list_open(struct hash_list *hashes, const char *folder,
                            const struct manifest *manifest, struct failure *failure) {
  struct journal *journal = &hashes->journal;
  if (!hash_list_start(hashes, path_in(folder, HASHES), failure)) return FILE_REFUSED;
  struct extent extent = manifest->extent;
  uint64_t unlisted = manifest->certificate ? extent.dropped_to - extent.dropped_from : 0;
  uint64_t size = (sealed_segments(extent) - unlisted) * HASH_SIZE;
  if (manifest->old_hashes) {
    journal->waiting = (struct bytes){malloc(size + 1), size};
    if (!journal->waiting.data) return file_no_memory(journal->path.text, failure);
    memcpy(journal->waiting.data, manifest->old_hashes, size);
    journal->room = size;
  } else {
    journal->written = size;
  }
  enum finding finding = journal_hash(journal, 0, size, &hashes->all, failure);
  struct hash digest = hasher_result(&hashes->all, manifest_tail_hash(manifest));
  if (finding != FILE_SOUND || unlisted || hash_equal(digest, manifest->digest)) return finding;
  return file_damaged(journal->path.text, "it does not give the table's digest", failure);
}

bool hash_list_add(struct hash_list *hashes, struct hash hash, struct failure *failure) {
  hasher_add(&hashes->all, &hash, HASH_SIZE);
  return journal_add(&hashes->journal, &hash, HASH_SIZE, failure);
}

enum finding hash_list_get(const struct hash_list *hashes, uint64_t place, struct hash *hash,
                           struct failure *failure) {
  return journal_read(&hashes->journal, place * HASH_SIZE, hash, HASH_SIZE, failure);
}

enum finding hash_list_digest(const struct hash_list *hashes, uint64_t from, uint64_t to,
                              const struct hash *last, struct hash *digest,
                              struct failure *failure) {
  if (from == 0 && to == hash_list_count(hashes)) {
    *digest = hasher_result(&hashes->all, last);
    return FILE_SOUND;
  }
  struct hasher hasher = {0};
  enum finding finding = FILE_REFUSED;
  if (hasher_start(&hasher, failure)) {
    finding =
        journal_hash(&hashes->journal, from * HASH_SIZE, (to - from) * HASH_SIZE, &hasher, failure);
    *digest = hasher_result(&hasher, last);
  }
  hasher_free(&hasher);
  return finding;
}

bool hash_list_cut(struct hash_list *hashes, uint64_t count, struct failure *failure) {
  journal_cut(&hashes->journal, count * HASH_SIZE);
  return hasher_start(&hashes->all, failure) &&
         journal_hash(&hashes->journal, 0, count * HASH_SIZE, &hashes->all, failure) == FILE_SOUND;
}

void hash_list_free(struct hash_list *hashes) {
  journal_free(&hashes->journal);
  hasher_free(&hashes->all);
}

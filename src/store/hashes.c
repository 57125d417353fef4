#include "store/hashes.h"

#include <stdlib.h>
#include <string.h>

bool hashes_start(struct hashes *hashes, struct path path, struct failure *failure) {
  ledger_free(&hashes->ledger);
  hashes->ledger.path = path;
  return hasher_start(&hashes->all, failure);
}

enum finding hashes_open(struct hashes *hashes, const char *folder, const struct manifest *manifest,
                         struct failure *failure) {
  struct ledger *ledger = &hashes->ledger;
  if (!hashes_start(hashes, path_in(folder, HASHES), failure)) return FILE_REFUSED;
  struct extent extent = manifest->extent;
  uint64_t unlisted = manifest->certificate ? extent.dropped_to - extent.dropped_from : 0;
  uint64_t size = (sealed_segments(extent) - unlisted) * HASH_SIZE;
  if (manifest->old_hashes) {
    ledger->waiting = (struct bytes){malloc(size + 1), size};
    if (!ledger->waiting.data) return file_no_memory(ledger->path.text, failure);
    memcpy(ledger->waiting.data, manifest->old_hashes, size);
    ledger->room = size;
  } else {
    ledger->written = size;
  }
  enum finding finding = ledger_hash(ledger, 0, size, &hashes->all, failure);
  struct hash digest = hasher_result(&hashes->all, manifest_tail_hash(manifest));
  if (finding != FILE_SOUND || unlisted || hash_equal(digest, manifest->digest)) return finding;
  return file_damaged(ledger->path.text, "it does not give the table's digest", failure);
}

bool hashes_add(struct hashes *hashes, struct hash hash, struct failure *failure) {
  hasher_add(&hashes->all, &hash, HASH_SIZE);
  return ledger_add(&hashes->ledger, &hash, HASH_SIZE, failure);
}

enum finding hashes_get(const struct hashes *hashes, uint64_t place, struct hash *hash,
                        struct failure *failure) {
  return ledger_read(&hashes->ledger, place * HASH_SIZE, hash, HASH_SIZE, failure);
}

enum finding hashes_digest(const struct hashes *hashes, uint64_t from, uint64_t to,
                           const struct hash *last, struct hash *digest, struct failure *failure) {
  if (from == 0 && to == hashes_count(hashes)) {
    *digest = hasher_result(&hashes->all, last);
    return FILE_SOUND;
  }
  struct hasher hasher = {0};
  enum finding finding = FILE_REFUSED;
  if (hasher_start(&hasher, failure)) {
    finding =
        ledger_hash(&hashes->ledger, from * HASH_SIZE, (to - from) * HASH_SIZE, &hasher, failure);
    *digest = hasher_result(&hasher, last);
  }
  hasher_free(&hasher);
  return finding;
}

bool hashes_cut(struct hashes *hashes, uint64_t count, struct failure *failure) {
  ledger_cut(&hashes->ledger, count * HASH_SIZE);
  return hasher_start(&hashes->all, failure) &&
         ledger_hash(&hashes->ledger, 0, count * HASH_SIZE, &hashes->all, failure) == FILE_SOUND;
}

void hashes_free(struct hashes *hashes) {
  ledger_free(&hashes->ledger);
  hasher_free(&hashes->all);
}

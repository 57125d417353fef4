#include "store/hash_list.h"

#include <string.h>

#include "base/arithmetic.h"

uint64_t hash_list_count(const struct hash_list *hashes) {
  return journal_size(&hashes->journal) / HASH_SIZE + hashes->unlisted.to - hashes->unlisted.from;
}

bool hash_list_has(const struct hash_list *hashes, uint64_t from, uint64_t to) {
  return to <= hashes->unlisted.from || from >= hashes->unlisted.to;
}

/* Where the hash of a listed segment lies in the file. */
static uint64_t offset_of(const struct hash_list *hashes, uint64_t segment) {
  if (segment >= hashes->unlisted.to) segment -= hashes->unlisted.to - hashes->unlisted.from;
  return segment * HASH_SIZE;
}

bool hash_list_get(const struct hash_list *hashes, uint64_t segment, struct hash *hash,
                   struct failure *failure) {
  return journal_read(&hashes->journal, offset_of(hashes, segment), hash, HASH_SIZE, failure);
}

bool hash_list_feed(const struct hash_list *hashes, uint64_t from, uint64_t to,
                    struct digest *digest, struct failure *failure) {
  enum { PIECE = 1 << 10 };
  for (; from < to; from += PIECE) {
    struct hash piece[PIECE];
    size_t count = least(to - from, PIECE);
    if (!journal_read(&hashes->journal, offset_of(hashes, from), piece, count * HASH_SIZE, failure))
      return false;
    for (size_t i = 0; i < count; i++) digest_add(digest, piece[i]);
  }
  return true;
}

bool hash_list_leg_hash(const struct hash_list *hashes, uint64_t from, uint64_t to,
                        struct hash *hash, struct failure *failure) {
  return journal_hash(&hashes->journal, offset_of(hashes, from), (to - from) * HASH_SIZE, hash,
                      failure);
}

static struct digest digest_after(const struct unlisted *unlisted) {
  struct digest digest = {.absorbed = unlisted->to};
  memcpy(digest.accumulator, unlisted->accumulator, sizeof digest.accumulator);
  return digest;
}

bool hash_list_digest(const struct hash_list *hashes, uint64_t count, struct digest *digest,
                      struct failure *failure) {
  const struct unlisted *unlisted = &hashes->unlisted;
  *digest = hashes->all;
  if (digest_length(digest) == count) return true;
  bool resumes = unlisted->digest_resumes && count >= unlisted->to + DIGEST_STRIPE;
  if (unlisted->to && !resumes) count = least(count, unlisted->from);
  *digest = resumes ? digest_after(unlisted) : (struct digest){0};
  return hash_list_feed(hashes, digest->absorbed, count, digest, failure);
}

enum finding hash_list_open(struct hash_list *hashes, struct path path,
                            const struct manifest *manifest, struct failure *failure) {
  struct journal *journal = &hashes->journal;
  const struct unlisted *unlisted = &manifest->unlisted;
  struct bytes held = manifest->inline_hashes;
  hashes->unlisted = *unlisted;
  hashes->all = (struct digest){0};
  uint64_t count = sealed_segments(manifest->extent), size = offset_of(hashes, count);
  enum finding finding = journal_open(journal, path, size - held.size, failure);
  if (finding != FILE_SOUND) return finding;
  if (held.size && !journal_buffer(journal, held.data, held.size, failure)) return FILE_ERROR;
  if (journal_size(journal) < size) return file_damaged(path.text, "it is cut short", failure);
  if (unlisted->to && !unlisted->digest_resumes) return FILE_SOUND;
  struct hash before;
  struct digest all;
  if (!hash_list_leg_hash(hashes, 0, unlisted->from, &before, failure) ||
      !hash_list_digest(hashes, count, &all, failure))
    return FILE_ERROR;
  if (!hash_equal(digest_result(all, manifest_tail_hash(manifest)), manifest->digest) ||
      (unlisted->to && !hash_equal(before, unlisted->before)))
    return file_damaged(path.text, "it does not give the table's digest", failure);
  hashes->all = all;
  return FILE_SOUND;
}

bool hash_list_add(struct hash_list *hashes, struct hash hash, struct failure *failure) {
  digest_add(&hashes->all, hash);
  return journal_add(&hashes->journal, &hash, HASH_SIZE, failure);
}

void hash_list_skip(struct hash_list *hashes, uint64_t to, const uint64_t *accumulator) {
  struct unlisted *unlisted = &hashes->unlisted;
  *unlisted = (struct unlisted){hash_list_count(hashes), to, digest_result(hashes->all, NULL),
                                .digest_resumes = true};
  memcpy(unlisted->accumulator, accumulator, sizeof unlisted->accumulator);
  hashes->all = digest_after(unlisted);
}

bool hash_list_cut(struct hash_list *hashes, uint64_t count, struct failure *failure) {
  struct digest all;
  if (!hash_list_digest(hashes, count, &all, failure)) return false;
  if (count <= hashes->unlisted.from) hashes->unlisted = (struct unlisted){0};
  journal_cut(&hashes->journal, offset_of(hashes, count));
  hashes->all = all;
  return true;
}

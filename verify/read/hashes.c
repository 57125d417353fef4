// The value hashes of a table's segments.  There may be too many to hold, so a page of them is read
// when it is needed, and held to the hash that it had when the digest was checked.
#include "read/hashes.h"

#include <stdio.h>
#include <string.h>

#include "base/verdict.h"

enum { PAGE = 256 };

XXH3_state_t *begin_hash(void) {
  XXH3_state_t *state = XXH3_createState();
  if (!state) finish(ERROR, "Out of memory.");
  XXH3_128bits_reset(state);
  return state;
}

void end_hash(XXH3_state_t *state, uint8_t *hash) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits_digest(state));
  memcpy(hash, canonical.digest, HASH);
  XXH3_freeState(state);
}

char *show_hash(const uint8_t *hash, char *hex) {
  for (size_t i = 0; i < HASH; i++) snprintf(hex + 2 * i, 3, "%02x", hash[i]);
  return hex;
}

static size_t read_page(const Hashes *hashes, uint64_t page, uint8_t *bytes, uint8_t *hash) {
  size_t size = MIN(PAGE, hashes->filed - page * PAGE) * HASH;
  read_log(&hashes->log, page * PAGE * HASH, bytes, size);
  hash_bytes(bytes, size, hash);
  return size;
}

Hashes open_hashes(const Save *save, const Manifest *m) {
  if (m->version == 1) return (Hashes){.held = m->hashes};
  Hashes hashes = {.filed = (m->certificate ? m->dropped_from : m->heaps) / SEGMENT,
                   .held_from = m->heaps / SEGMENT,
                   .held = m->tail_hash};
  hashes.log = open_log(save, "hashes", hashes.filed * HASH);
  hashes.page_hashes = allocate(hashes.filed / PAGE + 1, HASH);
  XXH3_state_t *state = begin_hash();
  uint8_t bytes[PAGE * HASH], digest[HASH];
  for (uint64_t page = 0; page * PAGE < hashes.filed; page++) {
    stop_if_asked();
    size_t size = read_page(&hashes, page, bytes, hashes.page_hashes + page * HASH);
    XXH3_128bits_update(state, bytes, size);
  }
  if (m->heaps % SEGMENT) XXH3_128bits_update(state, m->tail_hash, HASH);
  end_hash(state, digest);
  if (!m->certificate && memcmp(digest, m->digest, HASH) != 0)
    blame(save, hashes.log.path, "it does not give the manifest's digest", 0);
  return hashes;
}

// Returns where the hash of `segment` lies, with those of the rest of its page behind it.
static const uint8_t *find(const Hashes *hashes, uint64_t segment, uint8_t *page) {
  if (segment >= hashes->held_from) return hashes->held + (segment - hashes->held_from) * HASH;
  uint8_t hash[HASH];
  read_page(hashes, segment / PAGE, page, hash);
  if (memcmp(hash, hashes->page_hashes + segment / PAGE * HASH, HASH) != 0)
    blame(&hashes->log.save, hashes->log.path, "it has changed since it was first read", 0);
  return page + segment % PAGE * HASH;
}

void get_hash(const Hashes *hashes, uint64_t segment, uint8_t *hash) {
  uint8_t page[PAGE * HASH];
  memcpy(hash, find(hashes, segment, page), HASH);
}

void add_hashes(const Hashes *hashes, uint64_t from, uint64_t to, XXH3_state_t *state) {
  uint8_t page[PAGE * HASH];
  for (uint64_t end; from < to; from = end) {
    end = from >= hashes->held_from ? to : MIN(MIN(to, hashes->filed), (from / PAGE + 1) * PAGE);
    XXH3_128bits_update(state, find(hashes, from, page), (end - from) * HASH);
  }
}

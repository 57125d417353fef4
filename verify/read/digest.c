// The digest of a table's first heaps.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/verdict.h"
#include "read/digest.h"
#include "read/resident.h"

// False if the first `heaps` heaps end inside a dropped segment, or past the table.
bool table_digest(const Table *table, uint64_t heaps, char *hex) {
  if (heaps > table->manifest.heaps) return false;
  uint64_t segments = (heaps + SEGMENT - 1) / SEGMENT;
  uint8_t digest[HASH];
  if (heaps % SEGMENT == 0 || heaps == table->manifest.heaps) {
    hash_bytes(table->manifest.hashes, segments * HASH, digest);
  } else {
    if (is_dropped(table, heaps - 1, heaps)) return false;
    uint8_t *hashes = allocate(segments, HASH);
    memcpy(hashes, table->manifest.hashes, segments * HASH);
    hold(heaps - 1, heaps, 0, 0);
    hash_bytes(G + heaps - heaps % SEGMENT, heaps % SEGMENT * 2, hashes + (segments - 1) * HASH);
    hash_bytes(hashes, segments * HASH, digest);
    free(hashes);
  }
  for (size_t i = 0; i < HASH; i++) snprintf(hex + 2 * i, 3, "%02x", digest[i]);
  return true;
}

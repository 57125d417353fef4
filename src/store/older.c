#include "store/older.h"

#include <stdlib.h>
#include <string.h>

size_t older_header_size(unsigned version) { return version == 1 ? 152 : 240; }

enum finding older_decode(const char *path, struct cursor *body, struct manifest *manifest,
                          struct failure *failure) {
  struct extent extent = manifest->extent;
  if (manifest->version == 2 && manifest->certificate)
    manifest->unlisted = (struct unlisted){.from = extent.dropped_from, .to = extent.dropped_to};
  if (manifest->version != 1) return FILE_SOUND;

  /* Version 1 has the hash of every segment here, the tail included, and claims no depth. */
  size_t sealed = sealed_segments(extent) * HASH_SIZE, tail = tail_heaps(extent) ? HASH_SIZE : 0;
  const uint8_t *hashes = cursor_skip(body, sealed + tail);
  if (!hashes || manifest->certificate) return FILE_DAMAGED;
  manifest->inline_hashes = (struct bytes){malloc(sealed + 1), sealed};
  if (!manifest->inline_hashes.data) return file_no_memory(path, failure);
  memcpy(manifest->inline_hashes.data, hashes, sealed);
  memcpy(&manifest->tail_hash, hashes + sealed, tail);
  manifest->digest = hash_bytes(hashes, sealed + tail);
  manifest->depth_from = extent.heaps;
  manifest->waypoints.hash = hash_bytes(hashes, 0);
  return FILE_SOUND;
}

/* Version 1 counts the dropped heaps without the head, and names no class. */
bool older_is_incomplete(const struct manifest *manifest) {
  return manifest->version == 1 && manifest->dropped.from &&
         manifest->dropped.from == manifest->extent.dropped_from * SEGMENT_HEAPS;
}

bool older_complete(struct manifest *manifest, struct source head, struct failure *failure) {
  enum { PIECE = 1 << 12 };
  if (!older_is_incomplete(manifest)) return true;
  struct tally tally = {0};
  bool done = true;
  for (uint16_t values[PIECE]; done && tally.to < manifest->dropped.from;)
    done = head.read(head.context, tally.to, tally.to + PIECE, values, failure) &&
           tally_add(&tally, values, PIECE, failure);
  done = done && tally_append(&tally, &manifest->dropped, failure) &&
         class_best(&manifest->game, &tally, &manifest->class, failure);
  tally_free(done ? &manifest->dropped : &tally);
  if (!done) return false;
  manifest->dropped = tally;
  manifest->depth = class_invariants(&manifest->game, &tally, manifest->class).last_rare;
  return true;
}

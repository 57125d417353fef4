/* A manifest: all that a table says of itself, apart from its values. */
#ifndef OCTAB_MANIFEST_H
#define OCTAB_MANIFEST_H

#include <jansson.h>

#include "game/class.h"
#include "store/extent.h"
#include "store/facts.h"
#include "store/file.h"

enum { FORMAT_VERSION = 2, CERTIFICATE_WAYPOINTS = 1024 };

/* How much of the file `waypoints` belongs to a save. */
struct waypoints_claim {
  uint64_t count, size;
  struct hash hash;
};

struct manifest {
  struct game game;
  enum keep keep;
  bool certificate;
  struct extent extent;
  struct periodicity period;
  uint64_t proved_at;
  struct hash digest, tail_hash;
  struct hash *old_hashes; /* by segment, if it was read from version 1; else NULL */
  struct rare_class class; /* no dropped heap is rare in it */
  uint64_t depth, depth_from;
  struct waypoints_claim waypoints;
  struct tally whole;
  struct tally dropped; /* up to their end; from heap 0, but in version 1 from their start */
  struct tally *kept;   /* from heap 0, in rising order of size */
  size_t kept_count;
  json_t *record;
};

/* NULL if there is no tail. */
static inline const struct hash *manifest_tail_hash(const struct manifest *manifest) {
  return tail_heaps(manifest->extent) ? &manifest->tail_hash : NULL;
}

/* Unless the file is sound, *manifest is left as {0}. */
enum finding manifest_read(const char *path, struct manifest *manifest, struct failure *failure);

/* The bytes of a manifest file, unchecked.  The caller frees them. */
enum finding manifest_read_bytes(const char *path, struct bytes *file, struct failure *failure);

/* The file is synced, and its folder is not. */
bool manifest_write(const char *path, const struct manifest *manifest, struct failure *failure);

void manifest_free(struct manifest *manifest);

#endif

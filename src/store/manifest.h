/* A manifest: all that a table says of itself, apart from its values. */
#ifndef OCTAB_MANIFEST_H
#define OCTAB_MANIFEST_H

#include "store/file.h"
#include "store/store.h"

/* Which files a save consists of. */
struct extent {
  uint64_t generation, heaps;
  uint64_t dropped_from, dropped_to; /* in segments; both 0 for none */
};

static inline uint64_t sealed_segments(struct extent extent) {
  return extent.heaps / SEGMENT_HEAPS;
}

static inline size_t tail_heaps(struct extent extent) { return extent.heaps % SEGMENT_HEAPS; }

static inline bool is_dropped(struct extent extent, uint64_t segment) {
  return extent.dropped_from <= segment && segment < extent.dropped_to;
}

static inline bool has_segment_file(struct extent extent, uint64_t segment) {
  return segment < sealed_segments(extent) && !is_dropped(extent, segment);
}

struct manifest {
  struct game game;
  enum keep keep;
  struct extent extent;
  struct periodicity period;
  uint64_t proved_at;
  struct hash *hashes; /* by segment; always with room for the tail's */
  struct tally whole, dropped;
  struct tally *kept; /* from heap 0, in rising order of size */
  size_t kept_count;
  json_t *record;
};

/* Unless the file is sound, *manifest is left as {0}. */
enum finding manifest_read(const char *path, struct manifest *manifest, struct failure *failure);

/* The bytes of a manifest file, unchecked.  The caller frees them. */
enum finding manifest_read_bytes(const char *path, struct bytes *file, struct failure *failure);

/* The file is synced, and its folder is not. */
bool manifest_write(const char *path, const struct manifest *manifest, struct failure *failure);

void manifest_free(struct manifest *manifest);

#endif

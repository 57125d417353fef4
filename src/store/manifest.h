/* A manifest in memory: all that a save says about its table, apart from the values.
 * docs/format.md explains each field. */
#ifndef OCTAB_MANIFEST_H
#define OCTAB_MANIFEST_H

#include <jansson.h>

#include "game/class.h"
#include "store/digest.h"
#include "store/extent.h"
#include "store/facts.h"
#include "store/file.h"

enum { FORMAT_VERSION = 3 };

/* The part of the file `waypoints` that belongs to a save. */
struct saved_waypoints {
  uint64_t count, size;
  struct hash hash; /* of their closing hashes */
};

/* The dropped segments from..to-1, whose hashes are left out of the file `hashes`; {0} for none. */
struct unlisted {
  uint64_t from, to;
  struct hash before;                 /* the hash of the value hashes before `from` */
  uint64_t accumulator[ACCUMULATORS]; /* the digest's state at `to` */
  bool digest_resumes; /* if false, the last two are unknown and only a replay gives the digest */
};

struct manifest {
  unsigned version; /* of the file that it was read from */
  struct game game;
  enum keep keep;
  bool certificate;
  struct extent extent;
  struct periodicity period;
  uint64_t proved_at;
  struct hash digest, tail_hash;
  struct unlisted unlisted;
  struct bytes inline_hashes; /* the value hashes, if the manifest has them and `hashes` does not */
  struct rare_class class;    /* no dropped heap is rare in this class */
  uint64_t depth, depth_from; /* no heap from `depth_from` on has a greater depth */
  struct saved_waypoints waypoints;
  struct tally whole;   /* of all heaps */
  struct tally dropped; /* from heap 0 to the end of the dropped heaps */
  struct tally *kept;   /* those of writer_keep_tally(), in rising order of size */
  size_t kept_count;
  json_t *record;
};

/* NULL if there is no tail. */
static inline const struct hash *manifest_tail_hash(const struct manifest *manifest) {
  return tail_heaps(manifest->extent) ? &manifest->tail_hash : NULL;
}

#endif

// The bytes of a manifest, a segment and a waypoint, as docs/format.md defines them.  Nothing in
// them is trusted: each size is bounded before it is used.
#ifndef VERIFY_FORMAT_H
#define VERIFY_FORMAT_H

#include "read/tally.h"

typedef struct {
  uint64_t from, to, entries;
  const uint8_t *bytes;
  Tally head;  // of the heaps before `from`, once they are counted; only format 1 has such a tally
} StoredTally;
enum { TALLY_ENTRY = 28 };  // bytes
enum { VERSION = 3 };       // the latest
enum { KEEP_ALL, KEEP_WINDOW, CERTIFICATE };
typedef struct {
  // The fields of the file, at their offsets there.  Those that an older version lacks are 0.
  char signature[8];
  uint32_t version, keep;
  char game_name[72];
  uint64_t generation, heaps, first_dropped, dropped_segments, period, preperiod, proved;
  uint32_t tallies, record_bytes;
  uint8_t digest[HASH], tail_hash[HASH];
  uint32_t mask, class_kind;
  uint64_t depth, depth_from, waypoints, waypoint_bytes;
  uint8_t waypoints_hash[HASH];
  uint64_t first_unlisted, unlisted_segments;
  uint8_t hash_before_unlisted[HASH], accumulators[64];
  // What follows from them, for any version.
  Game game;
  Class class;                        // its mask is 0 if the manifest names none
  uint64_t dropped_from, dropped_to;  // heaps
  Range unlisted;                     // segments
  StoredTally *tally;
  const uint8_t *hashes;  // the value hashes, unless the file `hashes` has them
  bool theorem_only;      // a period is claimed by Guy and Smith's theorem alone
} Manifest;
static inline bool has_accumulators(const Manifest *m) { return m->unlisted_segments > 0; }
typedef struct {
  uint64_t offset, size;  // in its file
  uint64_t heap, length;
  uint8_t leg_hash[HASH], hash[HASH];
} Waypoint;

// The parsers return NULL, or what is wrong.  A manifest may be of any version.  It points into
// `bytes`, and the caller releases manifest->tally.
const char *parse_manifest(const uint8_t *bytes, size_t size, Manifest *manifest);
const char *parse_segment(const uint8_t *bytes, size_t size, uint64_t first, uint64_t count,
                          uint8_t *packed, uint16_t *values);
uint64_t waypoint_size(const uint8_t *first_16_bytes);
// Takes waypoint->size bytes.  The tally points into them.
const char *parse_waypoint(const uint8_t *bytes, Waypoint *waypoint, StoredTally *tally);
const char *unpack_waypoint(const uint8_t *bytes, uint16_t *values);
unsigned stored_limit(const StoredTally *stored);  // above every value that it counts
void load_tally(const StoredTally *stored, Tally *tally);
void hash_bytes(const void *bytes, size_t size, uint8_t *hash);
bool has_hash(const void *bytes, size_t size, const uint8_t *hash);

#endif

#ifndef VERIFY_FORMAT_H
#define VERIFY_FORMAT_H

#include "game/tally.h"

typedef struct {
  uint64_t from, to, entries;
  const uint8_t *bytes;
} StoredTally;
typedef struct {
  Game game;
  uint64_t version, generation, heaps, dropped_from, dropped_to, period, preperiod, proved;
  const uint8_t *hashes;
  uint64_t tallies;
  StoredTally *tally;
} Manifest;
// The parsers return NULL, or what is wrong.
const char *parse_manifest(const uint8_t *bytes, size_t size, Manifest *manifest);
const char *parse_segment(const uint8_t *bytes, size_t size, uint64_t first, uint64_t count,
                          uint8_t *packed, uint16_t *values);
void load_tally(const StoredTally *stored, Tally *tally);
void hash_bytes(const void *bytes, size_t size, uint8_t *hash);
#define PACKED_SIZE (2 * SEGMENT + 8)

#endif

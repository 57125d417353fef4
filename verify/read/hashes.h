#ifndef VERIFY_HASHES_H
#define VERIFY_HASHES_H

#include <xxhash.h>

#include "read/files.h"

typedef struct {
  Log log;
  uint64_t filed, held_from;  // segments; a certificate has no hashes between the two
  uint8_t *page_hashes;
  const uint8_t *held;
} Hashes;
Hashes open_hashes(const Save *save, const Manifest *manifest);
void get_hash(const Hashes *hashes, uint64_t segment, uint8_t *hash);

// A hash of hashes, as a digest is.
XXH3_state_t *begin_hash(void);
void add_hashes(const Hashes *hashes, uint64_t from, uint64_t to, XXH3_state_t *state);
void end_hash(XXH3_state_t *state, uint8_t *hash);
char *show_hash(const uint8_t *hash, char *hex);

#endif

/* XXH3-128 hashes, in the canonical (big-endian) form that is stored and printed. */
#ifndef OCTAB_HASH_H
#define OCTAB_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

enum { HASH_SIZE = 16, HASH_TEXT_SIZE = 2 * HASH_SIZE + 1 };

struct hash {
  uint8_t byte[HASH_SIZE];
};

struct hash hash_bytes(const void *bytes, size_t size);

/* The "value hash" of docs/format.md: the hash of the values as little-endian u16. */
struct hash hash_values(const uint16_t *values, size_t count);

bool hash_equal(struct hash a, struct hash b);
void hash_text(struct hash hash, char text[HASH_TEXT_SIZE]);

/* Hashes bytes that come piece by piece.  Starts as {0}. */
struct hasher {
  struct XXH3_state_s *state;
};

/* Starts a new hash.  Fails only for want of memory. */
bool hasher_start(struct hasher *hasher, struct failure *failure);
void hasher_add(struct hasher *hasher, const void *bytes, size_t size);

struct hash hasher_result(const struct hasher *hasher);
void hasher_free(struct hasher *hasher);

#endif

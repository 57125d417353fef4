#include "store/hash.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>

/* Inlined, so that the streaming state may lie on the stack whatever the library's version. */
#define XXH_INLINE_ALL
#include <xxhash.h>

static struct hash canonical(XXH128_hash_t value) {
  XXH128_canonical_t bytes;
  XXH128_canonicalFromHash(&bytes, value);
  struct hash hash;
  memcpy(hash.byte, bytes.digest, HASH_SIZE);
  return hash;
}

struct hash hash_bytes(const void *bytes, size_t size) {
  return canonical(XXH3_128bits(bytes, size));
}

struct hash hash_values(const uint16_t *values, size_t count) {
  enum { PIECE = 4096 };
  uint16_t little[PIECE];
  XXH3_state_t state = {0};
  XXH3_128bits_reset(&state);
  for (size_t start = 0; start < count; start += PIECE) {
    size_t length = count - start < PIECE ? count - start : PIECE;
    for (size_t i = 0; i < length; i++) little[i] = htole16(values[start + i]);
    XXH3_128bits_update(&state, little, length * sizeof *little);
  }
  return canonical(XXH3_128bits_digest(&state));
}

bool hash_equal(struct hash a, struct hash b) { return memcmp(a.byte, b.byte, HASH_SIZE) == 0; }

void hash_text(struct hash hash, char text[HASH_TEXT_SIZE]) {
  for (size_t i = 0; i < HASH_SIZE; i++) (void)snprintf(text + 2 * i, 3, "%02x", hash.byte[i]);
}

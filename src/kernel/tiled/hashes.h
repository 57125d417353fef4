/* A byte for each resident heap, linear in its label: the hash of an option is the XOR of those of
 * its parts.  So an option whose hash is not that of any value sought cannot be one of them, which
 * vectors can tell twice as fast from bytes.  An option that passes is then read from the labels.
 */
#ifndef OCTAB_HASHES_H
#define OCTAB_HASHES_H

#include "kernel/sample.h"

struct hashes {
  uint8_t of_byte[2][256];
  uint8_t *place; /* laid out as the table's labels are; NULL for none */
  size_t mapped;
};

/* Hashes the table as it is arranged now.  basis[i] is the hash of 1 << i; any will do. */
bool hashes_make(struct hashes *hashes, const struct sample *sample, const uint8_t basis[16],
                 struct failure *failure);
void hashes_free(struct hashes *hashes);

static inline uint8_t hash_of(const struct hashes *hashes, unsigned label) {
  return hashes->of_byte[0][label % 256] ^ hashes->of_byte[1][label / 256];
}

static inline uint8_t *hashes_tail(const struct hashes *hashes, const struct table *table,
                                   uint64_t heap) {
  return hashes->place + (heap - table->shift);
}

#endif

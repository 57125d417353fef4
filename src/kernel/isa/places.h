/* Lists the places of the bits that are set.  A loop over the bits of each word would mispredict
 * its end, so eight bits at a time are looked up in a table. */
#ifndef OCTAB_PLACES_H
#define OCTAB_PLACES_H

#include "kernel/isa/vectors.h"

typedef uint16_t eight __attribute__((vector_size(16), aligned(1), may_alias));

/* For each byte, the places of its set bits, rising. */
static alignas(16) uint16_t places_in[256][8];

__attribute__((constructor)) static void list_places(void) {
  for (unsigned byte = 0; byte < 256; byte++)
    for (unsigned i = 0, count = 0; i < 8; i++)
      if (byte >> i & 1) places_in[byte][count++] = (uint16_t)i;
}

/* Appends 8 * number + i for each bit i that is set in the byte, and gives the list's new end.  It
 * always writes eight entries. */
static INLINE TARGET uint16_t *append_places(uint16_t *end, uint8_t byte, uint16_t number) {
  *(eight *)end = *(const eight *)places_in[byte] + ((eight){0} + number) * 8;
  return end + __builtin_popcount(byte);
}

/* A bit for each byte that is not 0. */
static INLINE TARGET uint64_t nonzero_bytes(bytes some) { return ~top_bits((bytes)(some == 0)); }

#endif

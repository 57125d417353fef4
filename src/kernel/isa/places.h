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

/* Appends the places in byte `number` of some bits.  It writes eight entries, whatever the byte. */
static INLINE TARGET uint16_t *append_places(uint16_t *end, unsigned byte, uint16_t number) {
  *(eight *)end = *(const eight *)places_in[byte] + ((eight){0} + number) * 8;
  return end + __builtin_popcount(byte);
}

/* Lists the bytes of some words that are not 0, and may write eight entries more. */
static INLINE TARGET size_t list_nonzero_bytes(const uint64_t *bits, size_t count, uint16_t *list) {
  uint16_t *end = list;
  size_t at = 0;
  for (; at + VECTOR_WORDS <= count; at += VECTOR_WORDS) {
    uint64_t some = ~top_bits((bytes)(load_bytes(bits + at) == 0));
#pragma GCC unroll 8
    for (unsigned i = 0; i < VECTOR_WORDS; i++)
      end = append_places(end, some >> 8 * i & 255, (uint16_t)(at + i));
  }
  for (; at < count; at++)
    end = append_places(end, ~top_bits((bytes)((bytes)(words){bits[at]} == 0)) & 255, (uint16_t)at);
  return (size_t)(end - list);
}

#endif

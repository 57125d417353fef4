/* Packs values to a width of 1 to 16 bits each, low bit first, and unpacks them. */
#ifndef OCTAB_PACKING_H
#define OCTAB_PACKING_H

#include <stddef.h>
#include <stdint.h>

/* Packing and unpacking may touch this many bytes past the packed size. */
enum { PACKING_SLACK = 16 };

static inline size_t packed_size(size_t count, unsigned width) { return (count * width + 7) / 8; }

/* The width of the largest value, and at least 1. */
unsigned packing_width(const uint16_t *values, size_t count);

void pack_values(const uint16_t *values, size_t count, unsigned width, uint8_t *packed);
void unpack_values(const uint8_t *packed, size_t count, unsigned width, uint16_t *values);

#endif

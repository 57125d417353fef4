/* Eight values fill exactly `width` bytes, so they are packed in groups of eight.  Each half of a
 * group is joined into one 64-bit word. */
#include "store/packing.h"

#include <string.h>

enum { GROUP = 8 };

unsigned packing_width(const uint16_t *values, size_t count) {
  uint16_t bits = 1;
  for (size_t i = 0; i < count; i++) bits |= values[i];
  return 32 - (unsigned)__builtin_clz(bits);
}

static inline uint64_t join_four(const uint16_t *values, unsigned width) {
  uint64_t even = values[0] | (uint64_t)values[2] << 32;
  uint64_t odd = values[1] | (uint64_t)values[3] << 32;
  uint64_t pairs = even | odd << width;
  return (pairs & UINT32_MAX) | pairs >> 32 << 2 * width;
}

static inline void split_four(uint64_t word, unsigned width, uint16_t *values) {
  uint64_t mask = ((UINT64_C(1) << width) - 1) * (UINT64_C(1) << 32 | 1);
  uint64_t pairs = (word & UINT32_MAX) | word >> 2 * width << 32;
  uint64_t four = (pairs & mask) | (pairs >> width & mask) << 16;
  memcpy(values, &four, sizeof four);
}

/* Here and below a shift by 4 * width is made in two steps, since that may be 64. */
static inline void pack_group(const uint16_t *values, unsigned width, uint8_t *packed) {
  uint64_t low = join_four(values, width), high = join_four(values + 4, width);
  uint64_t first = low | high << 2 * width << 2 * width;
  uint64_t second = high >> (64 - 4 * width);
  memcpy(packed, &first, sizeof first);
  memcpy(packed + sizeof first, &second, sizeof second);
}

static inline void unpack_group(const uint8_t *packed, unsigned width, uint16_t *values) {
  uint64_t first, second;
  memcpy(&first, packed, sizeof first);
  memcpy(&second, packed + sizeof first, sizeof second);
  split_four(first, width, values);
  split_four(first >> 2 * width >> 2 * width | second << (64 - 4 * width), width, values + 4);
}

void pack_values(const uint16_t *values, size_t count, unsigned width, uint8_t *packed) {
  for (; count >= GROUP; count -= GROUP, values += GROUP, packed += width)
    pack_group(values, width, packed);
  uint16_t last[GROUP] = {0};
  memcpy(last, values, count * sizeof *values);
  pack_group(last, width, packed);
}

void unpack_values(const uint8_t *packed, size_t count, unsigned width, uint16_t *values) {
  for (; count >= GROUP; count -= GROUP, values += GROUP, packed += width)
    unpack_group(packed, width, values);
  uint16_t last[GROUP];
  unpack_group(packed, width, last);
  memcpy(values, last, count * sizeof *values);
}

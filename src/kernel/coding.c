#include "kernel/coding.h"

struct coding coding_of(const struct game *game, struct rare_class class) {
  return (struct coding){.mask = (uint16_t) class.mask,
                         .below = (uint16_t)((class.mask & -class.mask) - 1),
                         .by_position = class.by_position,
                         .take = game->split[0] & 1};
}

/* The parity of the bits, in the top bit.  Shifts, unlike the builtin, are vectorised. */
static inline uint16_t top_parity(uint16_t bits) {
  bits ^= (uint16_t)(bits << 8);
  bits ^= (uint16_t)(bits << 4);
  bits ^= (uint16_t)(bits << 2);
  bits ^= (uint16_t)(bits << 1);
  return bits & COMMON;
}

static void swap_classes(struct coding coding, uint64_t first, uint64_t count, uint16_t *codes) {
  if (coding.by_position)
    for (uint64_t i = !coding_swap(coding, first); i < count; i += 2) codes[i] ^= COMMON;
}

void coding_encode(struct coding coding, uint64_t first, uint64_t count, uint16_t *values) {
  uint16_t above = (uint16_t)~coding.below;
#pragma omp simd
  for (uint64_t i = 0; i < count; i++) {
    uint16_t value = values[i];
    values[i] = (value & coding.below) | (value >> 1 & above) | top_parity(value & coding.mask);
  }
  swap_classes(coding, first, count, values);
}

void coding_decode(struct coding coding, uint64_t first, uint64_t count, uint16_t *codes) {
  uint16_t above = (uint16_t)~coding.below, lowest = (uint16_t)(coding.below + 1);
  swap_classes(coding, first, count, codes);
#pragma omp simd
  for (uint64_t i = 0; i < count; i++) {
    uint16_t code = codes[i], value = (code & coding.below) | (uint16_t)((code & above) << 1);
    codes[i] = value | ((int16_t)(top_parity(value & coding.mask) ^ code) < 0 ? lowest : 0);
  }
}

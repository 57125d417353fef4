#include "kernel/coding.h"

struct coding coding_of(const struct game *game, struct rare_class class) {
  return (struct coding){.mask = (uint16_t) class.mask,
                         .below = (uint16_t)((class.mask & -class.mask) - 1),
                         .by_position = class.by_position,
                         .take = game->split[0] & 1};
}

void coding_encode(struct coding coding, uint64_t first, uint64_t count, uint16_t *values) {
  uint16_t above = (uint16_t)~coding.below;
#pragma omp simd
  for (uint64_t i = 0; i < count; i++) {
    uint16_t value = values[i];
    values[i] = (value & coding.below) | (value >> 1 & above) | top_parity(value & coding.mask);
  }
  if (coding.by_position)
    for (uint64_t i = !coding_swap(coding, first); i < count; i += 2) values[i] ^= COMMON;
}

#include "kernel/sample.h"

unsigned sample_needs(const struct sample *sample, uint64_t heap, bool common) {
  struct coding coding = sample->state->table.coding;
  unsigned label = *table_tail(&sample->state->table, heap), index = label % COMMON;
  if (!sample->state->listed) return label;
  if ((label >= COMMON) != common)
    return (unsigned)least(
        coding_other_under(coding, index, (label >= COMMON) ^ coding_swap(coding, heap)),
        sample->indices);
  return index;
}

void sample_count(const struct sample *sample, struct rows rows, uint64_t heap, uint32_t *counts) {
  const struct game *game = &sample->state->game;
  unsigned indices = sample->indices;
  for (unsigned i = 0; i < game->splits; i++) {
    const uint16_t *remainder = table_tail(&sample->state->table, heap - game->split[i]);
    for (size_t row = 0; row < rows.count; row++)
      counts[least(*(remainder - rows.back[row]) ^ rows.label[row], indices)]++;
  }
}

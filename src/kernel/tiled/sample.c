#include "kernel/tiled/sample.h"

unsigned sample_needs(const struct sample *sample, uint64_t heap, bool common) {
  const struct plan *plan = sample->plan;
  struct coding coding = sample->ledger->table.coding;
  unsigned code = *table_tail(&sample->ledger->table, heap), index = code % COMMON;
  if (!plan->classed) return code;
  if ((code >= COMMON) == common) return index;
  unsigned value = plan_value(plan, coding, heap, !common, index);
  unsigned needs = (unsigned)least(index | coding.below, plan->indices - 1) + 1;
  while (needs && plan_value(plan, coding, heap, common, needs - 1) > value) needs--;
  return needs;
}

void sample_count(const struct sample *sample, struct rows rows, uint64_t heap, uint32_t *counts) {
  const struct game *game = &sample->ledger->game;
  unsigned indices = sample->plan->indices;
  for (unsigned i = 0; i < game->splits; i++) {
    const uint16_t *rest = table_tail(&sample->ledger->table, heap - game->split[i]);
    for (size_t row = 0; row < rows.count; row++)
      counts[least(*(rest - rows.back[row]) ^ rows.code[row], indices)]++;
  }
}

#include "kernel/tiled/defer.h"

#include <stdlib.h>

/* A row with a scarce partner is marked in about the time that so many rows are filtered. */
enum { LEAST_ROWS = 1024, SCALAR_ROWS = 16 };

/* All by index. */
struct census {
  uint32_t rows_with[COMMON], drawn[COMMON];
  uint64_t draws;
  uint16_t frequent[COMMON];
  unsigned frequents;
  uint64_t deferred[COMMON / 64], partners; /* the common heaps that are scarce */
};

static void take_census(const struct sample *sample, struct rows rows, struct census *census,
                        struct scarce *scarce) {
  const struct ledger *ledger = sample->ledger;
  for (size_t row = 0; row < rows.count; row++) census->rows_with[rows.code[row] ^ COMMON]++;
  census->draws = least(8 * rows.count, 1 << 16);
  for (uint64_t number = 0; number < census->draws; number++)
    if (sample_code(sample, number) & COMMON) census->drawn[sample_code(sample, number) ^ COMMON]++;
  for (unsigned index = 0; index < sample->plan->indices; index++)
    for (unsigned parity = 0; parity < 2; parity++) {
      unsigned value = plan_value(sample->plan, ledger->table.coding, parity, true, index);
      if (value < ledger->tally.span)
        scarce->heaps_with[COMMON | index] += ledger->tally.entry[value][parity].count;
    }
}

/* Whether few heaps have a value that a row with this index gives with a frequent partner. */
static bool can_defer(const struct census *census, unsigned index) {
  uint64_t hits = 0, allowed = census->draws / 512;
  for (unsigned i = 0; i < census->frequents && hits <= allowed; i++)
    hits += census->drawn[index ^ census->frequent[i]];
  return hits <= allowed;
}

/* Sets the frequent indices and the deferred ones, and gives about how many rows that spares. */
static double try_deferring(const struct sample *sample, uint64_t frequent_from,
                            struct census *census, struct scarce *scarce) {
  const struct ledger *ledger = sample->ledger;
  scarce->frequent_from = frequent_from;
  census->partners = census->frequents = 0;
  for (unsigned index = 0; index < sample->plan->indices; index++)
    if (scarce->heaps_with[COMMON | index] >= frequent_from)
      census->frequent[census->frequents++] = (uint16_t)index;
    else
      census->partners += scarce->heaps_with[COMMON | index];
  uint64_t listed = census->partners + ledger->rare.count, count = 0;
  if (!census->frequents || listed > ledger->table.heaps / SCALAR_ROWS ||
      listed > least(sample->means.spare / 256, 1 << 28))
    return 0;
  for (unsigned index = 0; index < sample->plan->indices; index++) {
    if (index % 64 == 0) census->deferred[index / 64] = 0;
    if (!census->rows_with[index] || !can_defer(census, index)) continue;
    set_add(census->deferred, index);
    count += census->rows_with[index];
  }
  return (double)count * (1 - (double)(SCALAR_ROWS * listed) / (double)ledger->table.heaps);
}

static void copy_rows(struct rows rows, const struct census *census, bool deferred,
                      struct ladder *ladder, size_t *end) {
  for (size_t row = 0; row < rows.count; row++)
    if (set_has(census->deferred, rows.code[row] ^ COMMON) == deferred) {
      ladder->back[*end] = rows.back[row];
      ladder->code[(*end)++] = rows.code[row];
    }
}

static void divide(const struct sample *sample, const struct ladder *rare,
                   const struct census *census, struct ladder *divided, struct scarce *scarce) {
  size_t end = 0;
  for (; divided->levels < rare->levels; divided->start[++divided->levels] = end)
    copy_rows(ladder_rows(rare, divided->levels, divided->levels + 1), census, false, divided,
              &end);
  size_t first = rare_below(&sample->ledger->rare, sample->plan->cut + 1);
  copy_rows(rare_rows(&sample->ledger->rare, first, first + rare->start[rare->levels]), census,
            true, divided, &end);
  divided->start[++divided->levels] = end;
  for (unsigned i = 0; i < census->frequents; i++) {
    for (unsigned j = 0; j <= i; j++)
      set_add(scarce->paired, census->frequent[i] ^ census->frequent[j]);
    for (unsigned index = 0; index < sample->plan->indices; index++)
      if (set_has(census->deferred, index)) set_add(scarce->blind, index ^ census->frequent[i]);
  }
}

bool defer_rows(const struct sample *sample, const struct ladder *rare, struct ladder *divided,
                struct scarce **scarce, struct failure *failure) {
  const struct ledger *ledger = sample->ledger;
  struct rows rows = ladder_rows(rare, 0, rare->levels);
  if (rows.count < LEAST_ROWS || ledger->table.tail_from || rare->levels == MAX_LEVELS) return true;
  struct census *census = calloc(1, sizeof *census);
  *scarce = calloc(1, sizeof **scarce);
  bool done = (census && *scarce && ladder_reserve(divided, rows.count)) ||
              fail(failure, STATUS_RESOURCES, "out of memory while deferring rows");
  uint64_t best = 0;
  double spared = (double)rows.count / 8;
  if (done) take_census(sample, rows, census, *scarce);
  for (uint64_t from = most(ledger->table.heaps >> 24, 1);
       done && from <= ledger->table.heaps / 256; from *= 2) {
    double gain = try_deferring(sample, from, census, *scarce);
    if (gain > spared) spared = gain, best = from;
  }
  if (best) {
    try_deferring(sample, best, census, *scarce);
    divide(sample, rare, census, divided, *scarce);
    done = scarce_collect(*scarce, &ledger->table, 4 * (census->partners + ledger->rare.count + 1),
                          sample->stop, failure);
  }
  free(census);
  if (done && best) return true;
  ladder_free(divided);
  scarce_free(*scarce);
  *scarce = NULL;
  return done;
}

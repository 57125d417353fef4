/* Defers the rare rows whose options with frequent partners are hardly ever in doubt.  They are
 * then marked with scarce partners alone (scarce.h), and probed for the odd heap that needs more.
 */
#include <stdlib.h>
#include <string.h>

#include "kernel/tiled/sample.h"
#include "kernel/tiled/search.h"

enum { LEAST_ROWS = 1024, REPLAYED = 256 };

/* Rough cycles: to look up a row's scarce partners in a tile, to mark one, and to probe a row. */
enum { LOOK_UP_COST = 12, PARTNER_COST = 4, PROBE_COST = 16 };

/* All by index. */
struct census {
  uint32_t rows_with[COMMON];
  uint32_t drawn[COMMON]; /* sampled heaps, but for those past the bound, which are probed anyway */
  uint64_t draws;
  uint16_t frequent[COMMON];
  unsigned frequents;
};

struct choice {
  uint64_t frequent_from, partners; /* the common heaps that are then scarce */
  double gain;                      /* in cycles for each heap */
};

static void take_census(const struct sample *sample, struct rows rows, struct census *census,
                        struct scarce *scarce) {
  const struct work *work = sample->work;
  for (size_t row = 0; row < rows.count; row++) census->rows_with[rows.code[row] ^ COMMON]++;
  census->draws = least(8 * rows.count, 1 << 16);
  for (uint64_t number = 0; number < census->draws; number++) {
    unsigned index = *table_tail(&work->table, sample_heap(sample, number)) ^ COMMON;
    if (index < sample->plan->bound) census->drawn[index]++;
  }
  for (unsigned index = 0; index < sample->plan->indices; index++)
    for (unsigned parity = 0; parity < 2; parity++) {
      unsigned value = plan_value(sample->plan, work->table.coding, parity, true, index);
      if (value < work->tally.span)
        scarce->heaps_with[COMMON | index] += work->tally.entry[value][parity].count;
    }
}

/* Whether few heaps have a value that a row with this index gives with a frequent partner. */
static bool can_defer(const struct census *census, unsigned index) {
  uint64_t hits = 0, allowed = census->draws / 1024;
  for (unsigned i = 0; i < census->frequents && hits <= allowed; i++)
    hits += census->drawn[index ^ census->frequent[i]];
  return hits <= allowed;
}

/* What it costs a row that this share of the heaps must probe it. */
static double probing(const struct sample *sample, uint64_t hits, uint64_t heaps) {
  return (double)(hits * PROBE_COST * sample->work->game.splits) / (double)heaps;
}

/* The sampled heaps that need a blind value as a witness, and get it from no row that is kept. */
static uint64_t replay_kept(const struct sample *sample, struct rows kept,
                            const struct scarce *scarce) {
  const struct work *work = sample->work;
  uint64_t hits = 0, set[COMMON / 64];
  for (uint64_t number = 0; number < REPLAYED; number++) {
    uint64_t heap = sample_heap(sample, number);
    unsigned needs = sample_needs(sample, heap);
    if (needs >= sample->plan->bound) continue;
    for (unsigned word = 0; word < sample->plan->words; word++) set[word] = ~scarce->blind[word];
    for (unsigned i = 0; i < work->game.splits; i++)
      search_mark((struct slices){kept, table_tail(&work->table, heap - work->game.split[i])}, set,
                  needs);
    hits += set_missing(set, sample->plan, 0) < needs;
  }
  return hits;
}

/* Copies the rows that are kept, then the others, each in their order.  Gives those kept. */
static struct rows divide(struct rows rows, const uint64_t *deferred, size_t count,
                          struct deferral *deferral) {
  size_t kept = rows.count - count, next[2] = {0, kept};
  for (size_t row = 0; row < rows.count; row++) {
    size_t place = next[set_has(deferred, rows.code[row] ^ COMMON)]++;
    deferral->back[place] = rows.back[row];
    deferral->code[place] = rows.code[row];
  }
  deferral->rows = (struct rows){deferral->back + kept, deferral->code + kept, count};
  return (struct rows){deferral->back, deferral->code, kept};
}

/* Sets the frequent codes, the deferred ones and the blind ones, and weighs the result. */
static struct choice try_deferring(const struct sample *sample, struct rows rows,
                                   uint64_t frequent_from, struct census *census,
                                   struct deferral *deferral) {
  struct scarce *scarce = deferral->scarce;
  const struct plan *plan = sample->plan;
  const struct work *work = sample->work;
  struct choice choice = {.frequent_from = scarce->frequent_from = frequent_from};
  census->frequents = 0;
  for (unsigned index = 0; index < plan->indices; index++)
    if (scarce->heaps_with[COMMON | index] >= frequent_from)
      census->frequent[census->frequents++] = (uint16_t)index;
    else
      choice.partners += scarce->heaps_with[COMMON | index];
  if (choice.partners > work->table.heaps / 64 ||
      choice.partners + work->rare.count > least(work->spare / 256, 1 << 28))
    return choice;
  uint64_t deferred[COMMON / 64] = {0}, count = 0, hits = 0;
  memset(scarce->blind, 0, sizeof scarce->blind);
  for (unsigned index = 0; index < plan->indices; index++) {
    if (!census->rows_with[index] || !can_defer(census, index)) continue;
    set_add(deferred, index);
    count += census->rows_with[index];
    for (unsigned i = 0; i < census->frequents; i++)
      set_add(scarce->blind, index ^ census->frequent[i]);
  }
  if (count < rows.count / 8) return choice;
  struct rows kept = divide(rows, deferred, count, deferral);
  for (unsigned index = 0; index < plan->indices; index++)
    if (set_has(scarce->blind, index)) hits += census->drawn[index];
  const struct primitives *primitives = work->primitives;
  double splits = work->game.splits, share = (double)choice.partners / (double)work->table.heaps;
  double matched = splits * (primitives->match_cost + 4 * primitives->slot_cost);
  double left = (double)LOOK_UP_COST / plan->lanes + share * splits * PARTNER_COST +
                probing(sample, hits, census->draws) +
                probing(sample, replay_kept(sample, kept, scarce), REPLAYED);
  choice.gain = (double)count * (matched - left);
  return choice;
}

/* Leaves the deferral without rows if none is worth deferring. */
static bool choose(const struct sample *sample, struct rows rows, struct census *census,
                   struct deferral *deferral, struct failure *failure) {
  const struct work *work = sample->work;
  struct scarce *scarce = deferral->scarce;
  take_census(sample, rows, census, scarce);
  struct choice best = {0};
  for (uint64_t from = most(work->table.heaps >> 24, 1); from <= work->table.heaps / 256;
       from *= 2) {
    struct choice choice = try_deferring(sample, rows, from, census, deferral);
    if (choice.gain > best.gain) best = choice;
  }
  deferral->rows.count = 0;
  if (!best.frequent_from) return true;
  try_deferring(sample, rows, best.frequent_from, census, deferral);
  for (unsigned i = 0; i < census->frequents; i++)
    for (unsigned j = 0; j <= i; j++)
      set_add(scarce->paired, census->frequent[i] ^ census->frequent[j]);
  return scarce_collect(scarce, &work->table, 4 * (best.partners + work->rare.count), sample->stop,
                        failure);
}

bool defer_rows(const struct sample *sample, struct rows *rows, struct deferral *deferral,
                struct failure *failure) {
  if (rows->count < LEAST_ROWS || sample->work->table.forgotten || sample->plan->near.listed)
    return true;
  struct census *census = calloc(1, sizeof *census);
  deferral->scarce = calloc(1, sizeof *deferral->scarce);
  deferral->back = malloc(rows->count * sizeof *deferral->back);
  deferral->code = malloc(rows->count * sizeof *deferral->code);
  bool done = census && deferral->scarce && deferral->back && deferral->code
                  ? choose(sample, *rows, census, deferral, failure)
                  : fail(failure, STATUS_RESOURCES, "out of memory while deferring rows");
  free(census);
  if (done && deferral->rows.count)
    *rows = (struct rows){deferral->back, deferral->code, rows->count - deferral->rows.count};
  else
    deferral_free(deferral);
  return done;
}

void deferral_free(struct deferral *deferral) {
  scarce_free(deferral->scarce);
  free(deferral->back);
  free(deferral->code);
  *deferral = (struct deferral){0};
}

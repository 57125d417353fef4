#include "kernel/stream/row_audit.h"

#include <string.h>

#include "base/quantity.h"

enum { LANES = 256, DEEPEST_ROW = 1 << 17 };

/* The searches fall far more steeply than the rows rise, so they should take only this share. */
static const double SEARCH_TO_MARK = 0.22;

void row_audit_free(struct row_audit *audit) {
  ranked_free(&audit->rows);
  *audit = (struct row_audit){0};
}

bool row_audit_learn(struct row_audit *audit, const struct table_state *state, unsigned words,
                     struct resources resources, struct stop stop, struct failure *failure) {
  const struct table *table = &state->table;
  uint64_t depth = table_depth(table, table->heaps);
  /* A row is under half of any heap audited, so it is no part of an equal split. */
  uint64_t end = least(least(depth * 3 / 8, DEEPEST_ROW), 2 * 4096 + 8 * state->rare.count);
  struct sample sample = {state,      resources,          resources.workers->count,
                          64 * words, .span = depth / 16, stop};
  row_audit_free(audit);
  if (!rank_witnesses(&sample, end, &audit->rows, failure)) return false;
  struct rows rows = ranked_levels(&audit->rows, 0, MAX_LEVELS);
  for (size_t row = 0; row < rows.count; row++) {
    uint64_t heap = rows.back[row];
    if (!heap || heap >= end || table->labels[heap] != rows.label[row])
      return fail(failure, STATUS_RESOURCES, "the kernel refused its own witness rows");
    audit->deepest_row = most(audit->deepest_row, heap);
  }
  audit->state = state;
  audit->words = words;
  audit->count = rows.count;
  audit->used = least(rows.count, 128 * words);
  return true;
}

size_t row_audit_size(const struct row_audit *audit) {
  return LANES * audit->words * sizeof(uint64_t);
}

uint64_t row_audit_reach(const struct row_audit *audit) {
  return audit->deepest_row + LANES + MAX_DIGITS;
}

/* A run of heaps.  Its lanes are what the least take leaves of them, and as many before as the
 * other takes and the vectors need.  So nothing is read past the last heap. */
struct run {
  uint64_t from, to;
  unsigned lanes, heaps, span;
  unsigned first;       /* the lane that the largest take leaves of the first heap */
  uint16_t need[LANES]; /* by heap: the rare indices under this */
  uint16_t least[LANES];
};

static void mark(const struct row_audit *audit, struct rows rows, struct run *run, uint64_t *sets) {
  const struct game *game = &audit->state->game;
  const struct table *table = &audit->state->table;
  const uint16_t *labels = table_tail(table, run->from);
  uint16_t end[LANES] = {0}, top = 0;
  uint8_t shift[MAX_DIGITS + 1];
  for (unsigned heap = 0; heap < run->heaps; heap++) {
    run->need[heap] = (uint16_t)coding_other_under(table->coding, labels[heap] ^ COMMON,
                                                   !coding_swap(table->coding, run->from + heap));
    top = (uint16_t)most(top, run->need[heap]);
  }
  for (unsigned i = 0; i < game->splits; i++) {
    shift[i] = (uint8_t)(most_split(game) - game->split[i]);
    uint16_t *ends = end + run->first + shift[i];
#pragma omp simd
    for (unsigned heap = 0; heap < run->heaps; heap++)
      ends[heap] = ends[heap] > run->need[heap] ? ends[heap] : run->need[heap];
  }
  memset(sets, 0, run->lanes * audit->words * sizeof *sets);
  table->primitives->mark(rows, table_tail(table, run->to - game->split[0] - run->lanes),
                          (struct sets){sets, audit->words, run->lanes,
                                        (unsigned)round_up(most(top, 1), 16), end, true});
  table->primitives->stream.unite(sets + run->first * audit->words, audit->words, run->heaps, shift,
                                  game->splits, sets, run->least);
}

static void search_left(const struct row_audit *audit, const struct run *run, const uint64_t *sets,
                        struct search_state *search, struct audit_result *result) {
  const struct table_state *state = audit->state;
  for (unsigned heap = 0; heap < run->heaps; heap++) {
    unsigned need = run->need[heap];
    for (unsigned word = run->least[heap] / 64; run->least[heap] < need && 64 * word < need; word++)
      for (uint64_t bits = ~sets[heap * audit->words + word]; bits; bits &= bits - 1) {
        unsigned rare = 64 * word + (unsigned)__builtin_ctzll(bits);
        if (rare >= need) break;
        if (!audit_search(&state->game, &state->table, run->from + heap, rare, search, result))
          return;
      }
  }
}

void row_audit_run(struct row_audit *audit, uint64_t *sets, uint64_t from, uint64_t to,
                   struct search_state *search, struct audit_result *result) {
  const struct game *game = &audit->state->game;
  struct rows rows = rows_part(ranked_levels(&audit->rows, 0, MAX_LEVELS), 0, audit->used);
  struct run run = {.to = from, .span = split_span(game)};
  double marking = 0, start = clock_seconds(), now = start;
  result->depth = audit->deepest_row;
  while (run.to < result->sound_to) {
    run.from = run.to;
    run.heaps = (unsigned)least(to - run.from, LANES - run.span);
    run.to += run.heaps;
    run.lanes = (unsigned)round_up(run.heaps + run.span, MARK_LANES);
    run.first = run.lanes - run.heaps - run.span;
    mark(audit, rows, &run, sets);
    marking += clock_seconds() - now;
    search_left(audit, &run, sets, search, result);
    now = clock_seconds();
  }
  bool more = now - start - marking > SEARCH_TO_MARK * marking;
  size_t change = rows.count / 16 + 8;
  audit->used =
      least(more ? rows.count + change : rows.count - least(change, rows.count), audit->count);
}

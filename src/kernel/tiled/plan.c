#include "kernel/tiled/plan.h"

#include <stdlib.h>

bool plan_begin(struct plan *plan, const struct table_state *state, struct failure *failure) {
  *plan = (struct plan){.classed = state->listed, .limit = 1U << tally_width(&state->tally)};
  plan->bytes = byte_loops_of(state->table.primitives);
  plan->indices = plan->limit >> plan->classed;
  plan->words = (plan->indices + 63) / 64;
  for (unsigned parity = 0; parity < 2; parity++) {
    uint32_t *value = plan->value[parity] = malloc((plan->indices + 1) * sizeof *value);
    if (!value) return fail(failure, STATUS_RESOURCES, "out of memory while planning");
    for (unsigned index = 0; index <= plan->indices; index++)
      value[index] = plan->classed ? coding_value(state->table.coding, index, parity)
                                   : index + parity * VALUE_LIMIT;
  }
  return true;
}

void plan_end(struct plan *plan) {
  free(plan->value[0]);
  free(plan->value[1]);
  hashes_free(&plan->hashes);
  *plan = (struct plan){0};
}

static bool looks_are_possible(const struct plan *plan, const struct row_sets *sets, bool rare) {
  for (unsigned i = 0; i < sets->count; i++) {
    enum look look = sets->set[i].look;
    if ((look == SHARED && i) || (look == FILTERED && !(rare && plan->hashes.place))) return false;
  }
  return true;
}

/* Each row is a heap past the cut and under `end`, and has that heap's label XOR `flip`. */
static bool rows_are_true(const struct plan *plan, const struct row_sets *sets,
                          const struct table *table, uint64_t end, unsigned flip) {
  for (const struct row_set *set = sets->set; set < sets->set + sets->count; set++)
    for (size_t row = 0; row < set->rows.count; row++) {
      uint64_t heap = set->rows.back[row];
      const uint16_t *label = heap < end ? table_view(table, heap, heap + 1) : NULL;
      if (heap <= plan->cut || !label || (*label ^ flip) != set->rows.label[row]) return false;
    }
  return true;
}

static bool rare_rows_are_complete(const struct plan *plan, const struct rare_heaps *rare) {
  uint64_t *has = calloc(rare->count / 64 + 1, sizeof *has);
  for (unsigned i = 0; has && i < plan->rare.count; i++) {
    struct rows rows = plan->rare.set[i].rows;
    /* Rows mostly rise, so each is sought from the place of the one before. */
    for (size_t row = 0, place = 0, count = rare->count; row < rows.count; row++) {
      if (row && rows.back[row] < rows.back[row - 1]) place = 0;
      while (place < count && rare->heap[place] < rows.back[row]) place++;
      if (place < count && rare->heap[place] == rows.back[row]) set_add(has, place);
    }
  }
  size_t place = rare_below(rare, plan->cut + 1);
  while (has && place < plan->recent && has[place / 64] >> place % 64 & 1) place++;
  free(has);
  return place >= plan->recent && plan->recent <= rare->count;
}

static bool order_is_complete(const struct plan *plan) {
  uint64_t has[MAX_ORDERED / 64] = {0};
  if (plan->ordered > MAX_ORDERED) return false;
  for (unsigned place = 0; place < plan->ordered; place++) {
    if (plan->order[place] >= plan->ordered || set_has(has, plan->order[place])) return false;
    set_add(has, plan->order[place]);
  }
  return true;
}

static const char *looks_flaw(const struct plan *plan) {
  if (plan->bound % 16 || plan->bound > least(64 * plan->words, COMMON))
    return "the bound does not fit the sets";
  if (!looks_are_possible(plan, &plan->rare, true) ||
      !looks_are_possible(plan, &plan->witnesses, false) ||
      (plan->recent_look != MARKED && !(plan->recent_look == FILTERED && plan->hashes.place)))
    return "a set of rows cannot be looked at as it says";
  return NULL;
}

const char *plan_flaw(const struct plan *plan, const struct table_state *state) {
  const struct game *game = &state->game;
  const struct table *table = &state->table;
  /* Rows under this have a resident partner in every lane, and none is heap 0. */
  uint64_t least_remainder = table->heaps - MAX_DIGITS, depth = table_depth(table, least_remainder);
  if (!plan->lanes || plan->lanes % FILTER_LANES || !plan->heaps ||
      plan->heaps + split_span(game) != plan->lanes)
    return "the lanes are not those of the heaps' takes";
  if (!plan->tiles || plan->cut < (uint64_t)plan->tiles * plan->lanes)
    return "a far split may have a part that is not finished";
  if (2 * plan->cut >= least_remainder || plan->cut >= depth)
    return "the near splits are not all resident, or one has equal parts";
  if (looks_flaw(plan)) return looks_flaw(plan);
  if (!rows_are_true(plan, &plan->rare, table, depth, COMMON))
    return "a rare row is not a far part of every heap";
  if (!rows_are_true(plan, &plan->witnesses, table, least(depth, least_remainder / 2), 0))
    return "a witness row is not the smaller far part of every heap";
  if (plan->classed ? !rare_rows_are_complete(plan, &state->rare) ||
                          plan->recent < rare_below(&state->rare, plan->cut + 1)
                    : plan->rare.count > 0)
    return "the rare rows are not those past the cut";
  if (!order_is_complete(plan) ||
      plan->cut + (uint64_t)plan->ordered * SCAN_BLOCK >= least(depth, least_remainder / 2))
    return "the blocks of a scan are not all there";
  return NULL;
}

/* The rows of all the sets, if they lie end to end. */
static bool join_rows(const struct row_sets *sets, struct rows *all) {
  *all = (struct rows){0};
  for (const struct row_set *set = sets->set; set < sets->set + sets->count; set++) {
    if (!set->rows.count) continue;
    if (!all->count) *all = (struct rows){set->rows.back, set->rows.label, 0};
    if (set->rows.back != all->back + all->count || set->rows.label != all->label + all->count)
      return false;
    all->count += set->rows.count;
  }
  return true;
}

/* Whether `some` has the first rows of `others`, or with `whole` all of them. */
static bool rows_agree(const struct row_sets *some, const struct row_sets *others, bool whole) {
  struct rows one, other;
  return join_rows(some, &one) && join_rows(others, &other) &&
         (whole ? one.count == other.count : one.count <= other.count) &&
         (!one.count || (one.back == other.back && one.label == other.label));
}

const char *variant_flaw(const struct plan *variant, const struct plan *sound) {
  if (!rows_agree(&variant->rare, &sound->rare, true) ||
      !rows_agree(&variant->witnesses, &sound->witnesses, false))
    return "its rows are not those that were checked";
  if (variant->ordered && (variant->ordered != sound->ordered || variant->order != sound->order))
    return "its blocks are not those that were checked";
  return looks_flaw(variant);
}

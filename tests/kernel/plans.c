/* Breaks each condition of plan_flaw() in a sound plan, and tries it beside a rival. */
#include "kernel/tiled/common.h"
#include "kernel/tiled/planner.h"
#include "testing.h"

enum { HEAPS = 100000 };

static struct ledger ledger;
static struct planned planned;

/* Under mask 1, with rows from 128 on that only scarce partners make matter. */
static int make_plan(void **state) {
  (void)state;
  struct failure failure;
  uint16_t *values = room_for(HEAPS);
  for (uint64_t heap = 1; heap < HEAPS; heap++) values[heap] = (uint16_t)(draw(128) | 1);
  for (unsigned i = 0; i < 1300; i++) values[1 + draw(HEAPS * 7 / 8)] = (uint16_t)(draw(128) | 129);
  for (unsigned i = 0; i < 1400; i++)
    values[1 + draw(HEAPS * 7 / 8)] = (uint16_t)((draw(128) & ~1U) + (i < 300 ? 0 : 128));
  fill_ledger(&ledger, "0.606", values, HEAPS);
  struct means means = {2, 128, DEFERRING - 2, 1 << 30, HEAPS};
  assert_true(
      ledger_classify(&ledger, &(struct rare_class){1, false}, (struct stop){0}, &failure) &&
      plan_table(&ledger, means, 2, knobs_of(means.knobs), &planned, (struct stop){0}, &failure));
  free(values);
  assert_non_null(planned.plan.scarce);
  return 0;
}

static int free_plan(void **state) {
  (void)state;
  planned_free(&planned);
  ledger_free(&ledger);
  return 0;
}

static void expect_flaw(const struct plan *plan, const char *words) {
  const char *flaw = plan_flaw(plan, &ledger);
  if (!flaw || !strstr(flaw, words))
    fail_msg("expected '%s', got '%s'", words, flaw ? flaw : "none");
  assert_null(plan_flaw(&planned.plan, &ledger));
}

#define BREAK(change, words)         \
  do {                               \
    struct plan plan = planned.plan; \
    change;                          \
    expect_flaw(&plan, words);       \
  } while (0)

static void tiles_and_the_cut(void **state) {
  (void)state;
  BREAK(plan.heaps++, "lanes");
  BREAK((plan.lanes += 32, plan.heaps += 32), "lanes");
  BREAK(plan.tiles++, "not finished");
  BREAK(plan.cut = HEAPS / 2, "equal parts");
  BREAK(plan.bound = 64 * plan.words + 16, "bound");
  BREAK(plan.bound = 8, "bound");
  BREAK(plan.run_span = HEAPS / 2, "not all there");
  BREAK((plan.run_span = 0, plan.witness_blocks = 1), "not all there");
}

static void the_order_of_blocks(void **state) {
  (void)state;
  static const uint16_t twice[] = {1, 0, 1}, past[] = {1, 0, 3};
  uint16_t rising[MAX_ORDERED + 1];
  for (unsigned block = 0; block <= MAX_ORDERED; block++) rising[block] = (uint16_t)block;
  BREAK((plan.ordered = 3, plan.order = twice), "not all there");
  BREAK((plan.ordered = 3, plan.order = past), "not all there");
  BREAK((plan.ordered = HEAPS / 2 / SCAN_BLOCK + 1, plan.order = rising), "not all there");
  BREAK((plan.ordered = MAX_ORDERED + 1, plan.order = rising), "not all there");
}

static void ways_of_looking(void **state) {
  (void)state;
  BREAK(plan.rare.set[1].look = SHARED, "cannot be looked at");
  BREAK(plan.witnesses.set[plan.witnesses.count++].look = SHARED, "cannot be looked at");
  BREAK(plan.witnesses.set[0].look = DEFERRED, "cannot be looked at");
  BREAK(plan.witnesses.set[0].look = FILTERED, "cannot be looked at");
  BREAK(plan.recent_look = SHARED, "cannot be looked at");
  BREAK(plan.hashes.place = NULL, "cannot be looked at");
  BREAK(plan.scarce = NULL, "cannot be looked at");
}

/* The set of one row: this heap, with its code XOR `flip`. */
static struct row_set row_of(uint64_t heap, unsigned flip) {
  static uint64_t back;
  static uint16_t code;
  back = heap;
  code = (uint16_t)(ledger.table.codes[heap] ^ flip);
  return (struct row_set){MARKED, {&back, &code, 1}};
}

static void rows(void **state) {
  (void)state;
  uint64_t rare = ledger.rare.heap[500];
  BREAK(plan.rare.set[0].rows.count--, "not those past the cut");
  BREAK(plan.rare.count--, "not those past the cut");
  BREAK(plan.recent = ledger.rare.count + 1, "not those past the cut");
  BREAK(plan.recent = 0, "not those past the cut");
  BREAK(plan.classed = false, "not those past the cut");
  BREAK(plan.rare.set[plan.rare.count++] = row_of(rare, COMMON | 1), "a rare row");
  BREAK(plan.rare.set[plan.rare.count++] = row_of(plan.cut, COMMON), "a rare row");
  BREAK(plan.rare.set[plan.rare.count++] = row_of(HEAPS - 1, COMMON), "a rare row");
  BREAK(plan.witnesses.set[0] = row_of(rare, 1), "a witness row");
  BREAK(plan.witnesses.set[0] = row_of(plan.cut, 0), "a witness row");
  BREAK(plan.witnesses.set[0] = row_of(HEAPS / 2, 0), "a witness row");
}

static void the_scarce_list(void **state) {
  (void)state;
  struct scarce *copy = malloc(sizeof *copy);
  if (!copy) abort();
#define BREAK_LIST(change) \
  BREAK((plan.scarce = memcpy(copy, plan.scarce, sizeof *copy), change), "scarce list")
  BREAK_LIST(copy->blind[1] &= copy->blind[1] - 1);
  BREAK_LIST(copy->paired[0] ^= 4);
  BREAK_LIST(copy->heaps_with[5] = copy->frequent_from);
  BREAK_LIST(copy->heaps--);
  /* With nothing frequent nothing is paired, and an equal split could pass for a witness of 0. */
  BREAK_LIST((copy->frequent_from = UINT64_MAX, copy->paired[0] = 0));
  BREAK(plan.rare.set[0].look = DEFERRED, "scarce list");
  free(copy);
}

/* How far the filters of a plan clear the next tile's heaps, in all. */
static uint64_t cleared_by(const struct plan *plan, struct tile *tile) {
  struct batch batch = {&ledger.game, &ledger.table, &ledger.rare, plan, HEAPS, .to = 2 * HEAPS};
  tile_begin(&batch, tile, HEAPS);
  common_look(&batch, tile, &(struct watch){0});
  uint64_t cleared = 0;
  for (unsigned group = 0; group < plan->rare.count; group++)
    for (unsigned lane = 0; plan->rare.set[group].look == FILTERED && lane < tile->heaps; lane++)
      cleared += tile->lane[lane].cleared[group];
  return cleared;
}

/* The two plans of a trial take turns in one tile. */
static void a_deferring_rival_leaves_the_filters_alone(void **state) {
  (void)state;
  struct knobs knobs = knobs_of(DEFERRING);
  struct plan rival = planned.plan, best = planned.plan;
  knobs.at[RARE_MARKED] = 1;
  knobs_apply(knobs, &planned.materials, &rival);
  knobs.at[DEFER] = 0;
  knobs_apply(knobs, &planned.materials, &best);
  float nominees[QUOTAS];
  for (unsigned quota = 0; quota < QUOTAS; quota++) nominees[quota] = 16;
  struct tile fresh, used;
  assert_true(tile_create(&fresh, &best, nominees) && tile_create(&used, &best, nominees));
  uint64_t at_first = cleared_by(&rival, &used);
  for (unsigned turn = 0; turn < 20; turn++) cleared_by(&rival, &used);
  assert_int_not_equal(cleared_by(&rival, &used), at_first);
  assert_int_equal(cleared_by(&best, &used), cleared_by(&best, &fresh));
  tile_free(&fresh);
  tile_free(&used);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(tiles_and_the_cut),
                                     cmocka_unit_test(the_order_of_blocks),
                                     cmocka_unit_test(ways_of_looking),
                                     cmocka_unit_test(rows),
                                     cmocka_unit_test(the_scarce_list),
                                     cmocka_unit_test(a_deferring_rival_leaves_the_filters_alone)};
  return cmocka_run_group_tests(tests, make_plan, free_plan);
}

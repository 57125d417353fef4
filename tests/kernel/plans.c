/* Breaks each condition of plan_flaw() in a sound plan. */
#include "kernel/tiled/planner.h"
#include "testing.h"

enum { HEAPS = 100000 };

static struct table_state known;
static struct planned planned;

/* Under mask 1. */
static int make_plan(void **state) {
  (void)state;
  struct failure failure;
  uint16_t *values = room_for(HEAPS);
  for (uint64_t heap = 1; heap < HEAPS; heap++) values[heap] = (uint16_t)(draw(128) | 1);
  for (unsigned i = 0; i < 1300; i++) values[1 + draw(HEAPS * 7 / 8)] = (uint16_t)(draw(128) | 129);
  for (unsigned i = 0; i < 1400; i++)
    values[1 + draw(HEAPS * 7 / 8)] = (uint16_t)((draw(128) & ~1U) + (i < 300 ? 0 : 128));
  fill_state(&known, "0.606", values, HEAPS);
  static struct workers workers = {.count = 2};
  struct resources resources = {&workers, 128, FILTERING, 1 << 30, HEAPS};
  assert_true(state_classify(&known, &(struct rare_class){1, false}, (struct stop){0}, &failure) &&
              plan_table(&known, resources, knobs_of(resources.knobs), &planned, (struct stop){0},
                         &failure));
  free(values);
  return 0;
}

static int free_plan(void **state) {
  (void)state;
  planned_free(&planned);
  state_free(&known);
  return 0;
}

static void expect_flaw(const struct plan *plan, const char *words) {
  const char *flaw = plan_flaw(plan, &known);
  if (!flaw || !strstr(flaw, words))
    fail_msg("expected '%s', got '%s'", words, flaw ? flaw : "none");
  assert_null(plan_flaw(&planned.plan, &known));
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
  BREAK(plan.witnesses.set[0].look = FILTERED, "cannot be looked at");
  BREAK(plan.recent_look = SHARED, "cannot be looked at");
  BREAK(plan.hashes.place = NULL, "cannot be looked at");
}

/* The set of one row: this heap, with its label XOR `flip`. */
static struct row_set row_of(uint64_t heap, unsigned flip) {
  static uint64_t back;
  static uint16_t label;
  back = heap;
  label = (uint16_t)(known.table.labels[heap] ^ flip);
  return (struct row_set){MARKED, {&back, &label, 1}};
}

static void rows(void **state) {
  (void)state;
  uint64_t rare = known.rare.heap[500];
  BREAK(plan.rare.set[0].rows.count--, "not those past the cut");
  BREAK(plan.rare.count--, "not those past the cut");
  BREAK(plan.recent = known.rare.count + 1, "not those past the cut");
  BREAK(plan.recent = 0, "not those past the cut");
  BREAK(plan.classed = false, "not those past the cut");
  BREAK(plan.rare.set[plan.rare.count++] = row_of(rare, COMMON | 1), "a rare row");
  BREAK(plan.rare.set[plan.rare.count++] = row_of(plan.cut, COMMON), "a rare row");
  BREAK(plan.rare.set[plan.rare.count++] = row_of(HEAPS - 1, COMMON), "a rare row");
  BREAK(plan.witnesses.set[0] = row_of(rare, 1), "a witness row");
  BREAK(plan.witnesses.set[0] = row_of(plan.cut, 0), "a witness row");
  BREAK(plan.witnesses.set[0] = row_of(HEAPS / 2, 0), "a witness row");
}

static void a_variant_has_only_what_was_checked(void **state) {
  (void)state;
  struct plan sound = planned.plan;
  knobs_apply(KNOBS_FOR_ALL, &planned.ranking, &sound);
  assert_null(plan_flaw(&sound, &known));
  for (unsigned round = 0; round < 200; round++) {
    struct plan plan = sound;
    knobs_apply(knobs_of(draw_knobs()), &planned.ranking, &plan);
    assert_null(variant_flaw(&plan, &sound));
    assert_null(plan_flaw(&plan, &known));
  }
#define BREAK_VARIANT(change)                     \
  do {                                            \
    struct plan plan = sound;                     \
    change;                                       \
    assert_non_null(variant_flaw(&plan, &sound)); \
  } while (0)
  BREAK_VARIANT(plan.bound = 8);
  BREAK_VARIANT(plan.rare.set[0].rows.count--);
  BREAK_VARIANT(plan.rare.set[plan.rare.count - 1].rows.count--);
  BREAK_VARIANT(plan.rare.set[0].rows.label++);
  BREAK_VARIANT(plan.witnesses.set[0].rows.count++);
  BREAK_VARIANT(plan.ordered++);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(tiles_and_the_cut),
                                     cmocka_unit_test(the_order_of_blocks),
                                     cmocka_unit_test(ways_of_looking), cmocka_unit_test(rows),
                                     cmocka_unit_test(a_variant_has_only_what_was_checked)};
  return cmocka_run_group_tests(tests, make_plan, free_plan);
}

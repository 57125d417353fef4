#include "study/lasker/rule.h"
#include "study/lasker/sum.h"
#include "testing.h"
#include "tree.h"

static bool may_split(const struct lasker_rule *rule, unsigned a, unsigned b) {
  bool listed = false;
  for (size_t i = 0; i < rule->sizes; i++) listed |= rule->size[i] == a || rule->size[i] == b;
  const bool allowed[] = {[SPLITS_ALL] = true,           [SPLITS_NONE] = false,
                          [SPLITS_EQUAL] = a == b,       [SPLITS_UNEQUAL] = a != b,
                          [SPLITS_ODD] = a % 2 || b % 2, [SPLITS_EVEN] = a % 2 == 0 && b % 2 == 0,
                          [SPLITS_LISTED] = listed};
  return a + b >= rule->min_heap && allowed[rule->splits];
}

static bool legal(const void *rules, unsigned heap, unsigned a, unsigned b, unsigned c) {
  const struct lasker_rule *rule = rules;
  if (b == 0) return !rule->cap || heap - a <= rule->cap;
  return c == 0 && a + b == heap && may_split(rule, a, b);
}

/* `scale` is about the largest size or threshold. */
static struct lasker_rule random_rule(unsigned scale, bool capped) {
  static unsigned size[3];
  struct lasker_rule rule = {.splits = random_between(SPLITS_ALL, SPLITS_LISTED), .size = size};
  if (random_between(0, 3) == 0) rule.splits = SPLITS_LISTED;
  rule.sizes = random_between(1, 3);
  for (size_t i = 0; i < rule.sizes; i++)
    size[i] = (i ? size[i - 1] : 0) + random_between(1, scale / 2);
  if (random_between(0, 1)) rule.min_heap = random_between(1, scale);
  if (capped) rule.cap = random_between(1, 9);
  return rule;
}

static void values_agree_with_the_game_tree(void **state) {
  (void)state;
  static struct tree tree;
  static struct lasker_rule rule;
  tree.legal = legal;
  tree.rules = &rule;
  for (int trial = 0; trial < 200; trial++) {
    rule = random_rule(8, trial % 2);
    tree_forget(&tree);
    unsigned *values = lasker_values(&rule, TREE_COUNTERS);
    for (unsigned heap = 0; heap <= TREE_COUNTERS; heap++)
      assert_int_equal(values[heap], tree_value(&tree, tree_heap(heap)));
    free(values);
  }
}

static void larger_heaps_are_the_mex_of_their_options(void **state) {
  (void)state;
  enum { LAST = 120 };
  for (int trial = 0; trial < 200; trial++) {
    struct lasker_rule rule = random_rule(40, trial % 2);
    unsigned *values = lasker_values(&rule, LAST), parts[LAST / 2];
    for (unsigned heap = 1; heap <= LAST; heap++) {
      bool seen[4 * LAST] = {false};
      unsigned splits = 0, mex = 0;
      for (unsigned a = 0; a < heap; a++) {
        seen[values[a]] |= legal(&rule, heap, a, 0, 0);
        if (2 * a < heap || !may_split(&rule, a, heap - a)) continue;
        seen[values[a] ^ values[heap - a]] = true;
        splits++;
      }
      while (seen[mex]) mex++;
      assert_int_equal(values[heap], mex);
      assert_int_equal(lasker_splits(&rule, heap, parts), splits);
    }
    free(values);
  }
}

static void sums_agree_with_the_game_tree(void **state) {
  (void)state;
  static struct tree tree;
  static struct lasker_rule rule;
  tree.legal = legal;
  tree.rules = &rule;
  unsigned by_parts[2][3] = {{0}}; /* by whether the formula served, and by the heaps left */
  for (int trial = 0; trial < 60; trial++) {
    rule = trial ? random_rule(8, trial % 2) : (struct lasker_rule){.splits = SPLITS_ALL};
    tree_forget(&tree);
    for (unsigned a = 0; a <= TREE_COUNTERS; a++)
      for (unsigned b = 0; a + b <= TREE_COUNTERS; b++) {
        unsigned c = random_between(0, TREE_COUNTERS - a - b);
        uint64_t position = tree_heap(a) + tree_heap(b) + tree_heap(c), values[3];
        struct heap_move move;
        uint64_t value = lasker_solve_sum(&rule, (uint64_t[]){a, b, c}, 3, values, &move);
        assert_int_equal(value, tree_value(&tree, position));
        assert_int_equal(move.heap > 0, value > 0);
        if (!value) continue;
        unsigned heap = (unsigned)move.heap, smaller = (unsigned)move.smaller,
                 larger = (unsigned)move.larger;
        assert_true((heap == a || heap == b || heap == c) && smaller <= larger && larger < heap);
        assert_true(legal(&rule, heap, larger, smaller, 0));
        position += tree_heap(larger) + tree_heap(smaller) - tree_heap(heap);
        assert_int_equal(tree_value(&tree, position), 0);
        by_parts[lasker_is_unrestricted(&rule)][(smaller > 0) + (larger > 0)]++;
      }
  }
  for (unsigned parts = 0; parts < 3; parts++)
    assert_true(by_parts[0][parts] && by_parts[1][parts]);
}

/* Every period and start is tried, not only those of the window rule. */
static void a_proved_period_never_breaks(void **state) {
  (void)state;
  enum { LAST = 500, LONGEST = 24, LATEST = 60 };
  unsigned proved = 0, broken = 0;
  for (int trial = 0; trial < 400; trial++) {
    struct lasker_rule rule = random_rule(trial % 2 ? 6 : 50, true);
    unsigned *values = lasker_values(&rule, LAST);
    for (unsigned period = 1; period <= LONGEST; period++)
      for (unsigned start = 1, heap = 0; start <= LATEST; start++) {
        if (heap < start + period) heap = start + period;
        while (heap <= LAST && values[heap] == values[heap - period]) heap++;
        if (heap > lasker_proof_heap(&rule, (struct hit){period, 0, start})) {
          assert_int_equal(heap, LAST + 1);
          proved++;
        } else {
          broken += heap > 2 * start + 2 * period + rule.cap;
        }
      }
    free(values);
  }
  /* Some patterns last long enough for the bound of octal games, and break all the same. */
  assert_true(proved > 0 && broken > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(values_agree_with_the_game_tree),
                                     cmocka_unit_test(larger_heaps_are_the_mex_of_their_options),
                                     cmocka_unit_test(sums_agree_with_the_game_tree),
                                     cmocka_unit_test(a_proved_period_never_breaks)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

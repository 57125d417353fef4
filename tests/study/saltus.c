#include "study/saltus/proof.h"
#include "testing.h"
#include "tree.h"

static bool legal(const void *rules, unsigned heap, unsigned a, unsigned b, unsigned c) {
  const struct hex_game *game = rules;
  return game->digit[heap - a - b - c] >> ((a > 0) + (b > 0) + (c > 0)) & 1;
}

static struct hex_game random_game(void) {
  struct hex_game game = {.digits = random_between(1, 5)};
  for (unsigned take = 1; take <= game.digits; take++)
    game.digit[take] = (uint8_t)random_between(0, 15);
  return game;
}

static void values_agree_with_the_game_tree(void **state) {
  (void)state;
  static struct tree tree;
  static struct hex_game game;
  tree.legal = legal;
  tree.rules = &game;
  for (int trial = 0; trial < 200; trial++) {
    game = random_game();
    tree_forget(&tree);
    unsigned *values = hex_values(&game, TREE_COUNTERS);
    for (unsigned heap = 0; heap <= TREE_COUNTERS; heap++)
      assert_int_equal(values[heap], tree_value(&tree, tree_heap(heap)));
    free(values);
  }
}

static unsigned plain_mex(const struct hex_game *game, const unsigned *values, unsigned heap) {
  bool seen[1024] = {false};
  for (unsigned take = 1; take <= game->digits && take <= heap; take++)
    for (unsigned left = heap - take, c = 0; 3 * c <= left; c++)
      for (unsigned b = c; 2 * b + c <= left; b++)
        if (legal(game, heap, left - b - c, b, c))
          seen[values[left - b - c] ^ values[b] ^ values[c]] = true;
  unsigned mex = 0;
  while (seen[mex]) mex++;
  return mex;
}

/* Sets of values span several words only from 64 on, and are first moved by words later still. */
static void large_values_are_the_mex_of_their_options(void **state) {
  (void)state;
  enum { LAST = 512 };
  unsigned wide = 0;
  for (int trial = 0; trial < 30; trial++) {
    struct hex_game game = trial ? random_game() : (struct hex_game){{0, 15}, .digits = 1};
    unsigned *values = hex_values(&game, LAST);
    for (unsigned heap = LAST; heap > 8; heap -= random_between(1, 8))
      assert_int_equal(values[heap], plain_mex(&game, values, heap));
    wide += values[LAST / 3] >= 128;
    free(values);
  }
  assert_true(wide > 0);
}

static void the_window_rule_has_the_stated_edges(void **state) {
  (void)state;
  const struct {
    unsigned values[13], last;
    struct hit hit;
  } cases[] = {
      {{0, 1, 2, 3}, 3, {1, 1, 1}},
      {{0, 1, 2}, 2, {0}},                                  /* under three periods */
      {{0, 9, 9, 9, 9, 1, 1, 1, 1}, 8, {1, 0, 5}},          /* just half */
      {{0, 9, 9, 9, 9, 9, 1, 1, 1, 1}, 9, {0}},             /* under half */
      {{0, 1, 0, 4, 3, 7, 6}, 6, {2, 3, 1}},                /* period 1 would fall */
      {{0, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}, 12, {0}} /* no saltus is negative */
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    struct hit hit = window_hit(cases[i].values, cases[i].last);
    assert_memory_equal(&hit, &cases[i].hit, sizeof hit);
  }
}

/* Short windows give many false hits, and a random guess is nearly always false. */
static void the_decision_agrees_with_a_longer_table(void **state) {
  (void)state;
  enum { LAST = 400 };
  unsigned verdicts[VERDICTS] = {0};
  for (int trial = 0; trial < 900; trial++) {
    struct hex_game game = random_game();
    unsigned *values = hex_values(&game, LAST);
    struct hit hit = window_hit(values, random_between(6, 40));
    if (!hit.period)
      hit = (struct hit){random_between(1, 6), random_between(0, 5), random_between(1, 8)};
    unsigned first_break = 0;
    for (unsigned heap = LAST; heap > 0; heap--)
      if (values[heap] != hit_value(hit, values, heap)) first_break = heap;
    struct decision decision = hex_decide(&game, values, hit);
    assert_int_equal(decision.verdict, first_break ? REFUTED : PROVED);
    assert_int_equal(decision.first_break, first_break);
    if (!hit.saltus) assert_true(!first_break || first_break <= hex_guy_smith_heap(&game, hit));
    verdicts[decision.verdict]++;
    free(values);
  }
  assert_true(verdicts[PROVED] > 100 && verdicts[REFUTED] > 100);
}

static void guy_and_smith_cover_most_periodic_three_digit_codes(void **state) {
  (void)state;
  enum { LAST = 160 };
  unsigned covered = 0;
  for (unsigned code = 1; code < 0x1000; code++) {
    struct hex_game game = {{0, (uint8_t)(code >> 8), code >> 4 & 15, code & 15}, .digits = 3};
    unsigned *values = hex_values(&game, LAST);
    struct hit hit = window_hit(values, LAST);
    covered += hit.period && !hit.saltus && hex_guy_smith_heap(&game, hit) <= LAST;
    free(values);
  }
  assert_int_equal(covered, 595);
}

static void a_hit_past_the_limit_on_states_is_undecided(void **state) {
  (void)state;
  enum { START = 2000 };
  struct hex_game game = {{0, 15}, .digits = 1};
  unsigned *values = hex_values(&game, START);
  assert_int_equal(hex_decide(&game, values, (struct hit){1, 1, START}).verdict, UNDECIDED);
  free(values);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_agree_with_the_game_tree),
      cmocka_unit_test(large_values_are_the_mex_of_their_options),
      cmocka_unit_test(the_window_rule_has_the_stated_edges),
      cmocka_unit_test(the_decision_agrees_with_a_longer_table),
      cmocka_unit_test(guy_and_smith_cover_most_periodic_three_digit_codes),
      cmocka_unit_test(a_hit_past_the_limit_on_states_is_undecided)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <omp.h>
#include <stdio.h>

#include "study/genus/search.h"
#include "testing.h"
#include "tree.h"

enum { TERMS = 11 };

static bool legal(const void *rules, unsigned heap, unsigned a, unsigned b, unsigned c) {
  const struct heap_game *game = rules;
  if (game->nim) return b == 0;
  if (game->octal.unequal && a == b) return false;
  return c == 0 && game->octal.digit[heap - a - b] >> ((a > 0) + (b > 0)) & 1;
}

static const struct symbol *search_alone(const struct heap_game *game, struct heaps position) {
  struct genus_search *search = genus_search(game, position);
  const struct symbol *symbol = genus_symbol(search, position);
  genus_search_free(search);
  return symbol;
}

static void compare_with_tree(const char *code) {
  static struct heap_game game;
  static struct tree normal, misere;
  normal.legal = misere.legal = legal;
  normal.rules = misere.rules = &game;
  misere.misere = true;
  tree_forget(&normal);
  tree_forget(&misere);
  struct failure failure;
  assert_true(heap_game_parse(code, &game, &failure));
  for (int trial = 0; trial < 4; trial++) {
    unsigned sizes[4], count = random_between(1, 4), left = TREE_COUNTERS;
    uint64_t position = 0;
    for (unsigned i = 0; i < count; i++) {
      left -= sizes[i] = random_between(left / 3, left);
      position += tree_heap(sizes[i]);
    }
    struct heaps heaps = {sizes, count};
    assert_true(genus_fits(&game, heaps));
    const struct symbol *symbol = search_alone(&game, heaps);
    assert_int_equal(symbol->base, tree_value(&normal, position));
    for (unsigned k = 0; k < TERMS; k++)
      assert_int_equal(symbol_term(symbol, k), tree_value(&misere, position + k * NIM_TWO));
  }
}

static void symbols_agree_with_the_game_tree(void **state) {
  (void)state;
  const char *const special[] = {"nim", "grundy", "0.0", "4.0", "4.7"};
  for (size_t i = 0; i < sizeof special / sizeof *special; i++) compare_with_tree(special[i]);
  for (int trial = 0; trial < 60; trial++) {
    char code[16];
    unsigned digits = random_between(1, 4), first = trial % 4 ? 0 : 4;
    (void)snprintf(code, sizeof code, "%u.%0*o", first, (int)digits,
                   random_between(1, (1U << 3 * digits) - 1));
    compare_with_tree(code);
  }
}

/* The numbering of positions depends on the largest one, and the order of work on the threads. */
static void a_sweep_agrees_with_separate_searches(void **state) {
  (void)state;
  enum { LAST = 15, PAIRS = 30 };
  const char *const codes[] = {"0.77", "0.0407", "4.53", "0.312", "nim"};
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
    struct heap_game game;
    struct failure failure;
    assert_true(heap_game_parse(codes[i], &game, &failure));
    unsigned sizes[PAIRS][2], largest[2] = {LAST, LAST};
    struct heaps pairs[PAIRS];
    const struct symbol *together[PAIRS];
    for (int j = 0; j < PAIRS; j++) {
      sizes[j][0] = random_between(0, LAST);
      sizes[j][1] = random_between(0, LAST);
      pairs[j] = (struct heaps){sizes[j], 2};
    }
    omp_set_num_threads(3);
    struct genus_search *search = genus_search(&game, (struct heaps){largest, 2});
#pragma omp parallel for schedule(dynamic)
    for (int j = 0; j < PAIRS; j++) together[j] = genus_symbol(search, pairs[j]);
    genus_search_free(search);
    omp_set_num_threads(1);
    for (int j = 0; j < PAIRS; j++) assert_ptr_equal(together[j], search_alone(&game, pairs[j]));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(symbols_agree_with_the_game_tree),
                                     cmocka_unit_test(a_sweep_agrees_with_separate_searches)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

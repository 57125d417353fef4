/* Cousins, and the figures that carry over between them, against the definition. */
#include "game/cousin.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "catalogue/cousin_row.h"

#undef fail
#include <cmocka.h>

enum { HEAPS = 120, MOST_STEPS = 8, TRIALS = 400 };

struct sample {
  struct game game;
  uint16_t value[HEAPS + MOST_STEPS];
  uint64_t histogram[256], rare[HEAPS + MOST_STEPS];
};

static struct failure failure;

static void compute(struct sample *sample) {
  for (uint64_t heap = 0; heap < HEAPS + MOST_STEPS; heap++)
    sample->value[heap] = (uint16_t)game_value(&sample->game, sample->value, heap);
}

/* A random game, and one that some steps lead to.  Gives their number, which may be 0. */
static int random_cousins(struct sample *later, struct sample *earlier) {
  bool endless = random() % 4 == 0;
  uint8_t digit[MAX_DIGITS + 1] = {random() % 4 ? 0 : LEAVES_TWO};
  for (int take = 1; take <= MAX_DIGITS; take++)
    digit[take] = (uint8_t)(take > 4 ? endless : random() % 2 ? random() % 8 : 0);
  earlier->game = later->game = game_of_digits(digit, endless);
  int steps = 0;
  while (random() % 4 && cousin_earlier(&earlier->game, &earlier->game)) steps++;
  compute(later);
  compute(earlier);
  return steps;
}

static void cousins_have_one_sequence(void **state) {
  (void)state;
  static struct sample later, earlier;
  for (int trial = 0; trial < TRIALS; trial++) {
    int steps = random_cousins(&later, &earlier);
    struct cousin_key a = cousin_key_of(&later.game), b = cousin_key_of(&earlier.game);
    assert_int_equal(cousin_key_order(&a, &b), 0);
    assert_int_equal(a.steps - b.steps, steps);
    assert_memory_equal(later.value + steps, earlier.value, HEAPS * sizeof *later.value);
  }
}

/* A move that a code may gain or lose with no change of cousin key changes no value. */
static void only_idle_moves_are_dropped(void **state) {
  (void)state;
  static struct sample one, other;
  int idle[LEAVES_TWO + 1] = {0};
  for (int trial = 0; trial < 4 * TRIALS; trial++) {
    random_cousins(&one, &other);
    uint8_t digit[MAX_DIGITS + 1], move = (uint8_t)(1 << random() % 3);
    memset(digit, one.game.endless_ones, sizeof digit);
    memcpy(digit, one.game.digit, one.game.largest_take + 1);
    digit[1 + random() % 8] ^= move;
    other.game = game_of_digits(digit, one.game.endless_ones);
    struct cousin_key a = cousin_key_of(&one.game), b = cousin_key_of(&other.game);
    if (cousin_key_order(&a, &b)) continue;
    idle[move]++;
    compute(&other);
    assert_in_range(a.steps, 0, MOST_STEPS);
    assert_in_range(b.steps, 0, MOST_STEPS);
    assert_memory_equal(one.value + a.steps, other.value + b.steps, HEAPS * sizeof *one.value);
  }
  assert_true(idle[LEAVES_NONE] > 20 && idle[LEAVES_ONE] > 20);
}

static void the_chain_is_that_of_winning_ways(void **state) {
  (void)state;
  static const char *const CHAIN[] = {"0.007", "0.0137", "0.11337"};
  struct game game;
  assert_true(game_parse("0.04", &game, &failure));
  for (int i = 0; i < 3; i++) {
    assert_true(cousin_earlier(&game, &game));
    assert_string_equal(game.name, CHAIN[i]);
  }
  assert_false(cousin_earlier(&game, &game));
  assert_true(game_parse("grundy", &game, &failure));
  assert_false(cousin_earlier(&game, &game));
}

static struct row row_of(struct sample *sample, uint64_t heaps, struct rare_class class) {
  struct row row = {.game = sample->game.name, .heaps = heaps};
  struct tally tally = {0};
  assert_true(tally_add(&tally, sample->value, heaps, &failure));
  figures_count(&sample->game, &tally, class, (struct periodicity){0}, row.figure);
  tally_free(&tally);
  size_t rare = 0;
  memset(sample->histogram, 0, sizeof sample->histogram);
  for (uint64_t heap = 0; heap < heaps; heap++) {
    sample->histogram[sample->value[heap] % 256]++;
    if (class_is_rare(&sample->game, class, sample->value[heap], heap)) sample->rare[rare++] = heap;
  }
  row.histogram = list_of(sample->histogram, 256);
  row.rare_heaps = list_of(sample->rare, rare);
  return row;
}

static void assert_carried(struct row row, const struct game *game, int shift,
                           const struct row *truth) {
  struct pool pool = {0};
  assert_true(carry_row(&row, game, shift, &pool, &failure));
  assert_int_equal(row.heaps, truth->heaps);
  assert_true(row.figure[FIGURE_RARE_COUNT].known && row.figure[FIGURE_ZERO_COUNT].known);
  for (enum figure i = 0; i < FIGURE_COUNT; i++)
    if (row.figure[i].known) assert_int_equal(row.figure[i].value, truth->figure[i].value);
  assert_string_equal(row.histogram.hash, truth->histogram.hash);
  assert_string_equal(row.rare_heaps.hash, truth->rare_heaps.hash);
  pool_free(&pool);
}

static void figures_carry_over_both_ways(void **state) {
  (void)state;
  static struct sample later, earlier;
  for (int trial = 0; trial < TRIALS; trial++) {
    int steps = random_cousins(&later, &earlier);
    struct rare_class class = {(unsigned)random() % 15 + 1,
                               game_has_position_classes(&later.game) && random() % 2};
    struct row late = row_of(&later, HEAPS + (uint64_t)steps, class),
               early = row_of(&earlier, HEAPS, class);
    assert_carried(late, &earlier.game, -steps, &early);
    assert_carried(early, &later.game, steps, &late);
  }
}

/* 0.3 is 0 1 0 1 ..., and 0.2 has one zero more.  0.03 is 0 0 1 1 ..., and 0.13 one zero less. */
static void a_period_from_heap_0_is_carried_exactly(void **state) {
  (void)state;
  static const struct {
    const char *game;
    uint64_t period, preperiod;
  } CASES[] = {{"0.2", 2, 1}, {"0.03", 4, 0}};
  for (int i = 0; i < 2; i++) {
    struct pool pool = {0};
    struct game game;
    struct row row = {.figure = {[FIGURE_PERIOD] = surely(CASES[i].period), surely(0)}};
    assert_true(game_parse(CASES[i].game, &game, &failure));
    assert_true(carry_row(&row, &game, 1, &pool, &failure));
    assert_true(row.figure[FIGURE_PREPERIOD].known);
    assert_int_equal(row.figure[FIGURE_PREPERIOD].value, CASES[i].preperiod);
    pool_free(&pool);
  }
}

int main(void) {
  srandom(1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cousins_have_one_sequence),
      cmocka_unit_test(the_chain_is_that_of_winning_ways),
      cmocka_unit_test(only_idle_moves_are_dropped),
      cmocka_unit_test(figures_carry_over_both_ways),
      cmocka_unit_test(a_period_from_heap_0_is_carried_exactly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

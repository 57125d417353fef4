/* The period search against the theorem as stated, on real games and on made-up tables. */
#include "game/period.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef fail
#include <cmocka.h>

#include "game/cycle.h"
#include "kernel/kernel.h"

struct table {
  const uint16_t *values;
  uint64_t heaps;
  uint64_t served;
};

static bool serve(void *context, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure) {
  (void)failure;
  struct table *table = context;
  assert_true(from <= to && to <= table->heaps);
  memcpy(values, table->values + from, (to - from) * sizeof *values);
  table->served += to - from;
  return true;
}

static struct game game_of(const char *code) {
  struct game game;
  struct failure failure;
  assert_true(game_parse(code, &game, &failure));
  return game;
}

static struct periodicity prove(const struct game *game, struct table *table) {
  struct periodicity found;
  struct failure failure;
  assert_true(period_prove(game, (struct source){serve, table}, table->heaps, (struct stop){0},
                           &found, &failure));
  return found;
}

static struct periodicity prove_whole(const struct game *game, const uint16_t *values,
                                      uint64_t heaps) {
  return prove(game, &(struct table){.values = values, .heaps = heaps});
}

static uint64_t proof_size(const struct game *game, struct periodicity claim) {
  return 2 * (claim.preperiod ? claim.preperiod : 1) + 2 * claim.period + game->largest_take;
}

static struct periodicity by_theorem(const struct game *game, const uint16_t *values,
                                     uint64_t heaps) {
  for (uint64_t period = 1; period < heaps; period++) {
    struct periodicity claim = {period, heaps - period};
    while (claim.preperiod && values[claim.preperiod - 1] == values[claim.preperiod - 1 + period])
      claim.preperiod--;
    if (proof_size(game, claim) <= heaps) return claim;
  }
  return (struct periodicity){0};
}

static void assert_period(struct periodicity found, struct periodicity expected) {
  assert_int_equal(found.period, expected.period);
  assert_int_equal(found.preperiod, expected.preperiod);
}

static void define(const struct game *game, uint16_t *values, uint64_t heaps) {
  for (uint64_t heap = 0; heap < heaps; heap++)
    values[heap] = (uint16_t)game_value(game, values, heap);
}

static uint64_t draw(uint64_t *state, uint64_t bound) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (*state >> 33) % bound;
}

/* Flammenkamp's figures.  0.0 and 0.002 have a preperiod of 0 and 1; the last two start with a run
 * of zeros that would pass for a period if the proof allowed a preperiod of 0. */
static void published_periods_come_at_exactly_the_proof_size(void **state) {
  (void)state;
  static const struct {
    const char *code;
    struct periodicity published;
  } rows[] = {{"0.77", {12, 71}},  {"0.07", {34, 53}},     {"0.137", {34, 52}},
              {"0.0", {1, 0}},     {"0.002", {6, 1}},      {"0.356", {142, 7315}},
              {"0.45", {20, 498}}, {"0.156", {349, 3479}}, {"0.4", {34, 54}},
              {"4.0", {2, 1}}};
  static uint16_t values[1 << 14];
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
    struct game game = game_of(rows[i].code);
    struct failure failure;
    assert_true(kernel_compute(&game, (struct kernel_settings){0}, 1 << 14, values, &failure));
    uint64_t size = proof_size(&game, rows[i].published);
    for (uint64_t heaps = size > 300 ? size - 300 : 0; heaps < size; heaps++)
      assert_int_equal(prove_whole(&game, values, heaps).period, 0);
    assert_period(prove_whole(&game, values, size), rows[i].published);
    assert_period(prove_whole(&game, values, 1 << 14), rows[i].published);
  }
}

/* Where the rare heaps have ended well inside the table, a state that comes again is all
 * it takes. */
static void a_repeated_state_gives_what_the_theorem_proves_for_every_small_solved_game(
    void **state) {
  (void)state;
  enum { HEAPS = 1 << 10 };
  uint64_t seed = 5;
  unsigned compared = 0;
  for (unsigned number = 0; number < 1024; number++) {
    char code[8];
    snprintf(code, sizeof code, "%u.%03o", number / 512 * 4, number % 512);
    struct game game = game_of(code);
    uint16_t values[HEAPS];
    struct failure failure;
    struct tally tally = {0};
    struct rare_class class = {0};
    assert_true(kernel_compute(&game, (struct kernel_settings){0}, HEAPS, values, &failure) &&
                tally_add(&tally, values, HEAPS, &failure) &&
                class_best(&game, &tally, &class, &failure));
    uint64_t last_rare = game.splits ? class_invariants(&game, &tally, class).last_rare : 0;
    tally_free(&tally);
    struct periodicity proved = prove_whole(&game, values, HEAPS), found;
    if (!proved.period || last_rare > HEAPS / 8) continue;
    struct cycle cycle = {.values = {serve, &(struct table){.values = values, .heaps = HEAPS}},
                          .state = game.largest_take + last_rare + 1,
                          .step = 1U << draw(&seed, 10),
                          .grain = 1U << draw(&seed, 10)};
    uint64_t heap = proved.preperiod + cycle.state + 1 + draw(&seed, HEAPS / 4);
    uint64_t shift = proved.period * (1 + draw(&seed, (HEAPS - heap) / proved.period));
    assert_true(cycle_least(cycle, heap, shift, &found, &failure));
    assert_period(found, proved);
    compared++;
  }
  assert_true(compared > 200);
}

static void leading_zeros_prove_nothing(void **state) {
  (void)state;
  static const char *const codes[] = {"0.4", "0.04", "0.004", "4.0"};
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
    struct game game = game_of(codes[i]);
    uint16_t values[16], heaps = (uint16_t)(game.largest_take + 2);
    define(&game, values, heaps + 1);
    assert_int_equal(values[heaps - 1], 0);
    assert_int_equal(values[heaps], 1);
    assert_int_equal(prove_whole(&game, values, heaps).period, 0);
  }
}

static void every_short_code_agrees_with_the_theorem_and_with_later_heaps(void **state) {
  (void)state;
  enum { TRIED = 100, HEAPS = 250 };
  unsigned proved = 0;
  for (unsigned number = 0; number < 1024; number++) {
    char code[8];
    snprintf(code, sizeof code, "%u.%03o", number / 512 * 4, number % 512);
    struct game game = game_of(code);
    uint16_t values[HEAPS];
    define(&game, values, HEAPS);
    for (uint64_t heaps = 0; heaps <= TRIED; heaps++) {
      struct periodicity found = prove_whole(&game, values, heaps);
      assert_period(found, by_theorem(&game, values, heaps));
      for (uint64_t heap = 0; found.period && heap < HEAPS; heap++)
        if (values[heap] != values[period_reduce(found, heap)]) fail_msg("%s", code);
      proved += found.period != 0;
    }
  }
  assert_true(proved > 10000);
}

static void grundys_game_is_never_proved(void **state) {
  (void)state;
  static const uint16_t zeros[100];
  struct game grundy = game_of("grundy"), octal = game_of("4.0");
  assert_int_equal(prove_whole(&grundy, zeros, 100).period, 0);
  assert_int_equal(prove_whole(&octal, zeros, 100).period, 1);
}

/* Repeats within repeats, with a few flaws: the hard case for a search that skips. */
static void nest(uint16_t *values, uint64_t heaps, uint64_t *seed) {
  uint64_t made = 0, letters = 2 + draw(seed, 2);
  while (made < heaps) {
    for (uint64_t fresh = 1 + draw(seed, 3); fresh && made < heaps; fresh--)
      values[heaps - ++made] = (uint16_t)draw(seed, letters);
    uint64_t period = draw(seed, 4) ? made : 1 + draw(seed, made);
    for (uint64_t copied = draw(seed, 5 * period); copied && made < heaps; copied--, made++)
      values[heaps - 1 - made] = values[heaps - 1 - made + period];
  }
  if (!draw(seed, 4)) values[draw(seed, heaps)] ^= 1;
}

static void tables_that_nearly_repeat_agree_with_the_theorem(void **state) {
  (void)state;
  enum { ROUNDS = 20000, MOST = 1500 };
  struct game game = game_of("0.07");
  uint64_t seed = 1, proved = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    uint16_t values[MOST];
    uint64_t heaps = 1 + draw(&seed, round % 8 ? 200 : MOST);
    nest(values, heaps, &seed);
    struct periodicity found = prove_whole(&game, values, heaps);
    assert_period(found, by_theorem(&game, values, heaps));
    proved += found.period != 0;
  }
  assert_in_range(proved, ROUNDS / 5, ROUNDS - ROUNDS / 5);
}

enum { LONG = 5 << 20 };

static uint16_t *planted(struct periodicity plan, uint64_t letters) {
  uint16_t *values = malloc(LONG * sizeof *values);
  assert_non_null(values);
  uint64_t seed = plan.period;
  for (uint64_t heap = 0; heap < LONG; heap++)
    values[heap] = heap < plan.preperiod + plan.period ? (uint16_t)draw(&seed, letters)
                                                       : values[heap - plan.period];
  values[plan.preperiod - 1] = (uint16_t)letters;
  return values;
}

static void long_periods_are_found_wherever_they_fall(void **state) {
  (void)state;
  static const struct periodicity plans[] = {{(1 << 19) - 1, 1 << 20},
                                             {1 << 19, 77},
                                             {(1 << 20) + 2, 999999},
                                             {2600001, 1},
                                             {1180, 2500000}};
  struct game game = game_of("0.354");
  for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
    uint16_t *values = planted(plans[i], i % 2 ? 2 : 300);
    uint64_t size = proof_size(&game, plans[i]);
    assert_period(prove_whole(&game, values, LONG), plans[i]);
    assert_period(prove_whole(&game, values, size), plans[i]);
    assert_int_equal(prove_whole(&game, values, size - 1).period, 0);
    free(values);
  }
}

static void a_failed_trial_reads_the_table_at_most_a_few_times(void **state) {
  (void)state;
  struct game game = game_of("0.354");
  uint16_t *values = planted((struct periodicity){7, LONG / 2 + 100}, 300);
  struct table table = {.values = values, .heaps = LONG};
  assert_int_equal(prove(&game, &table).period, 0);
  assert_in_range(table.served, 1, 2 * LONG);
  free(values);
}

static void any_range_is_read_from_one_period(void **state) {
  (void)state;
  struct game kayles = game_of("0.77");
  uint16_t defined[200], values[40];
  define(&kayles, defined, 200);
  struct periodicity proved = {12, 71};
  struct source source = {serve, &(struct table){.values = defined, .heaps = 83}};
  struct failure failure;
  for (uint64_t from = 0; from < 160; from++)
    for (uint64_t count = 0; count <= 40; count++) {
      uint64_t far = from < 71 ? from : from + (UINT64_C(12) << 59);
      assert_true(period_read(proved, source, far, far + count, values, &failure));
      assert_memory_equal(values, defined + from, count * sizeof *values);
    }
}

static bool at_once(void *context) { return !context; }

static void a_stop_is_no_answer(void **state) {
  (void)state;
  static const uint16_t zeros[100];
  struct game game = game_of("0.0");
  struct table table = {.values = zeros, .heaps = 100};
  struct periodicity found;
  struct failure failure;
  assert_false(period_prove(&game, (struct source){serve, &table}, 100,
                            (struct stop){at_once, NULL}, &found, &failure));
  assert_int_equal(failure.status, STATUS_STOPPED);
}

/* Summaries describe the first size that proves a period, so the series may never change. */
static void trials_are_at_powers_of_two_and_half_way_between(void **state) {
  (void)state;
  assert_int_equal(period_next_trial(0), 1024);
  for (uint64_t power = 1024; power < UINT64_C(1) << 48; power *= 2) {
    assert_int_equal(period_next_trial(power - 1), power);
    assert_int_equal(period_next_trial(power), power / 2 * 3);
    assert_int_equal(period_next_trial(power / 2 * 3), 2 * power);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(published_periods_come_at_exactly_the_proof_size),
      cmocka_unit_test(a_repeated_state_gives_what_the_theorem_proves_for_every_small_solved_game),
      cmocka_unit_test(leading_zeros_prove_nothing),
      cmocka_unit_test(every_short_code_agrees_with_the_theorem_and_with_later_heaps),
      cmocka_unit_test(grundys_game_is_never_proved),
      cmocka_unit_test(tables_that_nearly_repeat_agree_with_the_theorem),
      cmocka_unit_test(long_periods_are_found_wherever_they_fall),
      cmocka_unit_test(a_failed_trial_reads_the_table_at_most_a_few_times),
      cmocka_unit_test(any_range_is_read_from_one_period),
      cmocka_unit_test(a_stop_is_no_answer),
      cmocka_unit_test(trials_are_at_powers_of_two_and_half_way_between),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

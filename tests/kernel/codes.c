/* Many games at small sizes: every kernel, and the plain method, against the definition. */
#include <stdio.h>

#include "testing.h"

static void check_game(const char *code, uint64_t heaps) {
  struct game game = game_of(code);
  uint16_t *right = room_for(heaps);
  define(&game, right, 0, heaps);
  EACH_KERNEL(isa) {
    struct kernel_settings settings = {.isa = isa,
                                       .threads = 1 + draw(3),
                                       .tile = 64 * draw(3),
                                       .knobs = draw(4) ? draw_knobs() : 0};
    expect_computed(&game, settings, right, heaps);
  }
  struct plain plain;
  struct failure failure;
  assert_true(plain_open(&plain, &game, right, heaps, &failure));
  for (uint64_t heap = draw(8); heap < heaps; heap += 7)
    assert_int_equal(plain_value(&plain, heap), right[heap]);
  plain_close(&plain);
  free(right);
}

/* Winning Ways (Berlekamp, Conway and Guy), chapter 4. */
static void the_definition_gives_the_values_in_the_books(void **state) {
  (void)state;
  static const struct {
    const char *code, *values;
  } known[] = {{"0.77", "012314321426412714321467412854721867"},
               {"0.137", "0112031103322405223301130211045274"},
               {"grundy", "000102102102132132430430430412312412412"}};
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    struct game game = game_of(known[i].code);
    uint16_t values[64];
    define(&game, values, 0, 64);
    for (size_t heap = 0; known[i].values[heap]; heap++)
      assert_int_equal(values[heap], known[i].values[heap] - '0');
  }
}

static void all_codes_of_three_digits(void **state) {
  (void)state;
  for (unsigned number = 1; number < 1024; number++) {
    char code[8];
    snprintf(code, sizeof code, "%u.%03o", number / 512 * 4, number % 512);
    check_game(code, 1000);
  }
}

static void random_codes(void **state) {
  (void)state;
  for (unsigned round = 0; round < 80; round++) {
    char code[GAME_NAME_SIZE] = "0.";
    unsigned digits = round % 4 ? 4 + draw(5) : 1 + draw(MAX_DIGITS);
    if (!draw(4)) code[0] = '4';
    /* A third have splitting takes of one parity, and so position classes. */
    for (unsigned take = 1; take <= digits; take++) {
      bool may_split = draw(digits) < 3 && (round % 3 || take % 2 == (code[0] == '0'));
      code[1 + take] = (char)('0' + draw(4) + 4 * may_split);
    }
    code[1 + digits] |= 1;
    check_game(code, 2000 + draw(4000));
  }
  check_game("grundy", 9000);
  static const char *const endless[] = {"0.6(1)", "0.(1)", "0.106(1)", "4.(1)", "0.006(1)"};
  for (size_t i = 0; i < sizeof endless / sizeof *endless; i++) check_game(endless[i], 6000);
}

static void every_size_around_the_first_plan(void **state) {
  (void)state;
  for (uint64_t heaps = 1; heaps < 900; heaps += heaps < 760 ? 33 : 1) check_game("0.647", heaps);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_definition_gives_the_values_in_the_books),
                                     cmocka_unit_test(all_codes_of_three_digits),
                                     cmocka_unit_test(random_codes),
                                     cmocka_unit_test(every_size_around_the_first_plan)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

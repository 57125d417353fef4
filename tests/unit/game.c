/* The ways to write a game, and the rule of endless ones. */
#include "game/game.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>
#undef fail
#include <cmocka.h>

#include "game/plain.h"

static void each_notation_has_its_normal_form(void **state) {
  (void)state;
  static const char *const forms[][2] = {
      {"·137", "0.137"},          {"0·137", "0.137"},
      {".0070", "0.007"},         {"4.", "4.0"},
      {"KAYLES", "0.77"},         {"Officers", "0.6"},
      {"treble-cross", "0.007"},  {"Dawson’s Chess", "0.137"},
      {"dawsons_kayles", "0.07"}, {"Grundy's game", "grundy"},
      {"S(2,5,7)", "0.0300303"},  {"{ 7, 2, 5 }", "0.0300303"},
      {"0.6111...", "0.6111..."}, {".611…", "0.6111..."},
      {"0.6(1)", "0.6111..."},    {"0.611[1]", "0.6111..."},
      {"0.60(1)", "0.60111..."},  {"4.(1)", "4.111..."},
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    struct game game, again;
    struct failure failure;
    assert_true(game_parse(forms[i][0], &game, &failure));
    assert_string_equal(game.name, forms[i][1]);
    assert_true(game_parse(game.name, &again, &failure));
    assert_memory_equal(game.digit, again.digit, sizeof game.digit);
    assert_int_equal(game.endless_ones, strstr(game.name, "...") != NULL);
  }
}

static void a_refusal_names_its_cause(void **state) {
  (void)state;
  static const char *const refused[][2] = {
      {"0.333...", "for ever is 1"},
      {"0.61...", "for ever is 1"},
      {"0.6(12)", "for ever is 1"},
      {"0.6(1]", "for ever is 1"},
      {".f6", "saltus"},
      {"0.18", "8 is not an octal"},
      {"4.0e-05", "float"},
      {"S(0,1)", "from 1 to 64"},
      {"{2,65}", "from 1 to 64"},
      {"S()", "subtraction set"},
      {"{2,5)", "subtraction set"},
      {"kayles2", "octal code"},
      {"·", "octal code"},
  };
  for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
    struct game game;
    struct failure failure;
    assert_false(game_parse(refused[i][0], &game, &failure));
    assert_int_equal(failure.status, STATUS_USAGE);
    assert_non_null(strstr(failure.message, refused[i][1]));
  }
}

/* Flammenkamp's figures, under his mask 0x3d. */
static void endless_ones_give_the_published_rare_heaps(void **state) {
  (void)state;
  enum { HEAPS = 6000 };
  static uint16_t values[HEAPS];
  struct game game;
  struct failure failure;
  struct plain plain;
  assert_true(game_parse("0.6111...", &game, &failure));
  unsigned rare = 0, last = 0;
  for (unsigned heap = 0; heap < HEAPS; heap++) {
    values[heap] = (uint16_t)game_value(&game, values, heap);
    if (__builtin_parity(values[heap] & 0x3dU)) continue;
    rare++;
    last = heap;
  }
  assert_int_equal(rare, 171);
  assert_int_equal(last, 2026);
  assert_true(plain_open(&plain, &game, values, HEAPS, &failure));
  for (unsigned heap = 0; heap < HEAPS; heap++)
    assert_int_equal(plain_value(&plain, heap), values[heap]);
  plain_close(&plain);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_notation_has_its_normal_form),
      cmocka_unit_test(a_refusal_names_its_cause),
      cmocka_unit_test(endless_ones_give_the_published_rare_heaps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

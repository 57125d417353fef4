/* The search for an option, at sizes and on tables that the command's own tests do not reach. */
#include "game/move.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#undef fail
#include <cmocka.h>

enum { HEAPS = 30000 };

static uint16_t table[HEAPS];
static struct game game;
static struct known_values known;

static bool serve(void *context, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure) {
  (void)context, (void)failure;
  assert_true(from <= to && to <= HEAPS);
  memcpy(values, table + from, (to - from) * sizeof *values);
  return true;
}

static void start(const char *code, uint64_t defined) {
  struct failure failure;
  assert_true(game_parse(code, &game, &failure));
  known = (struct known_values){.game = &game, .source = {serve, NULL}};
  memset(table, 0, sizeof table);
  for (uint64_t heap = 0; heap < defined; heap++)
    table[heap] = (uint16_t)game_value(&game, table, heap);
}

/* Whatever is found must be legal, and worth what was asked. */
static struct move find(uint64_t heap, unsigned value) {
  struct move move;
  struct failure failure;
  assert_true(move_find(&known, heap, value, &move, &failure));
  if (!move.found) return move;
  assert_true(game.digit[move.take] >> move.parts & 1);
  uint64_t tokens = move.take;
  for (unsigned i = 0; i < move.parts; i++) {
    assert_true(move.part[i] > 0);
    tokens += move.part[i];
    value ^= table[known.period.period ? period_reduce(known.period, move.part[i]) : move.part[i]];
  }
  assert_int_equal(tokens, heap);
  assert_int_equal(value, 0);
  assert_false(game.unequal && move.part[0] == move.part[1]);
  return move;
}

static void assert_mex(uint64_t heap, unsigned value) {
  for (unsigned lower = 0; lower < value; lower++) assert_true(find(heap, lower).found);
  assert_false(find(heap, value).found);
}

static void every_lower_value_is_reached_and_the_heaps_own_is_not(void **state) {
  (void)state;
  static const char *const codes[] = {"0.007", "0.156", "4.3", "0.3331", "grundy"};
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
    start(codes[i], 200);
    for (uint64_t heap = 0; heap < 200; heap++) assert_mex(heap, table[heap]);
  }
}

static void a_period_bounds_the_search_in_huge_heaps(void **state) {
  (void)state;
  start("0.356", 7315 + 142);
  known.period = (struct periodicity){142, 7315};
  for (uint64_t heap = (UINT64_C(1) << 63) - 142; heap <= UINT64_C(1) << 63; heap++)
    assert_mex(heap, table[period_reduce(known.period, heap)]);
}

static void a_lone_split_is_found_wherever_it_lies(void **state) {
  (void)state;
  static const uint64_t parts[] = {1, 4096, 4097, 8192, 8193, 14998};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    start("0.4", 0);
    uint64_t smaller = parts[i], larger = HEAPS - 2 - smaller;
    table[smaller] = 1;
    table[larger] = 2;
    assert_int_equal(find(HEAPS - 1, 3).part[0], smaller);
    assert_false(find(HEAPS - 1, 4).found);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_lower_value_is_reached_and_the_heaps_own_is_not),
      cmocka_unit_test(a_period_bounds_the_search_in_huge_heaps),
      cmocka_unit_test(a_lone_split_is_found_wherever_it_lies),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

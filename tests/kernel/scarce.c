/* The list of heaps with scarce codes, against every split. */
#include "kernel/tiled/scarce.h"

#include "testing.h"

/* Common indices under FREQUENT are frequent, so rare indices from there on are not paired. */
enum { HEAPS = 6000, FREQUENT = 32, INDICES = 128, WORDS = INDICES / 64, LANES = 96, CUT = 200 };

static const char *const games[] = {"0.6", "0.606", "4.07", "0.000000000000000044", "grundy"};
static uint16_t codes[HEAPS];

static struct scarce *draw_table(unsigned one_in) {
  struct scarce *scarce = calloc(1, sizeof *scarce);
  if (!scarce) abort();
  scarce->frequent_from = 5;
  for (unsigned index = 0; index < INDICES; index++)
    scarce->heaps_with[COMMON | index] = index < FREQUENT ? 5 + draw(3) : draw(5);
  for (size_t heap = 0; heap < HEAPS; heap++)
    codes[heap] =
        (uint16_t)(draw(one_in) ? COMMON | draw(FREQUENT) : draw(2) * COMMON | draw(INDICES));
  struct failure failure;
  struct table table = {.heaps = HEAPS, .codes = codes};
  assert_true(scarce_collect(scarce, &table, HEAPS + 1, (struct stop){0}, &failure));
  return scarce;
}

static void rows_are_marked_with_each_scarce_partner(void **state) {
  (void)state;
  enum { ROWS = 40 };
  for (unsigned round = 0; round < 200; round++) {
    struct game game = game_of(games[round % 5]);
    struct scarce *scarce = draw_table(2 + round % 7);
    uint64_t first = HEAPS - draw(1000), back[ROWS];
    uint64_t got[LANES][WORDS] = {0}, right[LANES][WORDS] = {0};
    uint16_t code[ROWS];
    for (size_t row = 0; row < ROWS; row++) {
      back[row] = LANES + draw(first - LANES - MAX_DIGITS);
      code[row] = (uint16_t)(COMMON | draw(INDICES));
      for (unsigned lane = 0; lane < LANES; lane++)
        for (unsigned i = 0; i < game.splits; i++) {
          unsigned partner = codes[first + lane - game.split[i] - back[row]];
          if (partner >= COMMON + FREQUENT) set_add(right[lane], partner ^ code[row]);
        }
    }
    scarce_mark(scarce, &game, (struct rows){back, code, ROWS}, first,
                (struct sets){&got[0][0], WORDS, LANES, INDICES, NULL});
    assert_memory_equal(got, right, sizeof right);
    scarce_free(scarce);
  }
}

static void the_list_settles_each_code_that_is_not_paired(void **state) {
  (void)state;
  unsigned answers[2] = {0};
  for (unsigned round = 0; round < 400; round++) {
    struct game game = game_of(games[round % 5]);
    struct scarce *scarce = draw_table(round % 2 ? 3 : 40);
    uint64_t heap = round % 2 ? 2 * CUT + draw(200) : HEAPS - draw(HEAPS / 2), right[WORDS] = {0};
    for (unsigned i = 0; i < game.splits; i++)
      for (uint64_t part = CUT + 1; 2 * part + game.unequal + game.split[i] <= heap; part++) {
        unsigned option = codes[part] ^ codes[heap - game.split[i] - part];
        if (option < INDICES) set_add(right, option);
      }
    for (unsigned code = FREQUENT; code < INDICES; code++) {
      assert_int_equal(scarce_witness(scarce, &game, codes, heap, CUT, code) > 0,
                       set_has(right, code));
      answers[set_has(right, code)]++;
    }
    scarce_free(scarce);
  }
  assert_true(answers[0] > 5000 && answers[1] > 5000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rows_are_marked_with_each_scarce_partner),
      cmocka_unit_test(the_list_settles_each_code_that_is_not_paired)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

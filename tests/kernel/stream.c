/* The stream engine, against the definition where that is quick, and else against the tiled engine,
 * which the other tests hold to it. */
#include <stdio.h>

#include "testing.h"

#ifdef OCTAB_EMULATED
#define QUICKEST ISA_PORTABLE
#else
#define QUICKEST ISA_AUTO
#endif

static uint16_t *tiled_values(const struct game *game, uint64_t heaps) {
  struct failure failure;
  uint16_t *values = room_for(heaps);
  assert_true(kernel_compute(game, (struct kernel_settings){QUICKEST, .engine = ENGINE_TILED},
                             heaps, values, &failure));
  return values;
}

static void expect_tally(const struct kernel *kernel, const uint16_t *values) {
  struct failure failure;
  const struct tally *got = kernel_tally(kernel);
  struct tally right = {0};
  assert_true(tally_add(&right, values, got->to, &failure) &&
              tally_reserve(&right, got->span - 1, &failure));
  assert_int_equal(right.span, got->span);
  assert_memory_equal(got->entry, right.entry, right.span * sizeof *right.entry);
  tally_free(&right);
}

/* Gives the method at the end, or {0} if the stream never ran. */
static struct kernel_method check(const struct game *game, uint16_t *right, uint64_t past,
                                  struct kernel_settings settings) {
  struct kernel_method streamed = {0};
  settings.engine = ENGINE_STREAM;
  struct kernel *kernel = resume(game, settings, right, past);
  for (uint64_t to = past; to < settings.heaps;) {
    to += 1 + draw(draw(2) ? 200 : settings.heaps);
    expect_extended(kernel, right, to < settings.heaps ? to : settings.heaps);
    if (strcmp(kernel_method(kernel).engine, "stream") == 0) streamed = kernel_method(kernel);
  }
  expect_tally(kernel, right);
  kernel_free(kernel);
  return streamed;
}

static void every_game_of_three_digits_that_qualifies(void **state) {
  (void)state;
  enum { FIRST = 1536, PAST = 16384, HEAPS = PAST + 1500 };
  unsigned streamed = 0;
  for (unsigned number = 1; number < 1024; number++) {
    char code[8];
    snprintf(code, sizeof code, "%u.%03o", number / 512 * 4, number % 512);
    struct game game = game_of(code);
    struct failure failure;
    struct rare_class class = {0};
    struct tally tally = {0};
    uint16_t *right = tiled_values(&game, FIRST);
    assert_true(tally_add(&tally, right, FIRST, &failure) &&
                class_best(&game, &tally, &class, &failure));
    bool few = class_invariants(&game, &tally, class).rare_count < FIRST / 5;
    tally_free(&tally);
    free(right);
    if (!few) continue;
    right = tiled_values(&game, HEAPS);
    enum instruction_set isa = kernel_in_turn(draw(ISA_COUNT * 6));
    streamed +=
        check(&game, right, PAST, (struct kernel_settings){isa, 1 + draw(2), .heaps = HEAPS})
            .threads > 0;
    free(right);
  }
  assert_true(streamed > 100);
}

/* Whole chunks, for the counts that come from the planes. */
static void real_games_reach_all_the_loops(void **state) {
  (void)state;
  enum { PAST = 125000, HEAPS = 197000 };
  static const struct {
    const char *code;
    unsigned set_bits;
    bool wide, by_rows;
  } games[] = {{"0.106", .set_bits = 16},  {"0.167", .set_bits = 32},  {"4.045", .set_bits = 64},
               {"0.174", .set_bits = 64},  {"0.161", .set_bits = 0},   {"0.6", .set_bits = 0},
               {"grundy", .set_bits = 0},  {"0.6(1)", .set_bits = 64}, {"0.744", 0, true, true},
               {"0.6045", 0, true, false}, {"0.1254", 0, false, true}};
  for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
    struct game game = game_of(games[i].code);
    uint16_t *right = tiled_values(&game, HEAPS);
    for (uint64_t heap = PAST; heap < HEAPS; heap += 1999)
      assert_int_equal(right[heap], game_value(&game, right, heap));
    EACH_KERNEL(isa) {
      struct kernel_method method =
          check(&game, right, PAST, (struct kernel_settings){isa, 1 + draw(3), .heaps = HEAPS});
      assert_true(method.threads > 0);
      assert_int_equal(method.set_bits, games[i].set_bits);
      assert_int_equal(method.wide, games[i].wide);
      assert_int_equal(method.by_rows, games[i].by_rows);
    }
    free(right);
  }
}

/* Made-up tables, with takes far apart, rare partners, and indices past those that are marked. */
static void random_rows_reach_all_the_loops(void **state) {
  (void)state;
  enum { PAST = 17000, HEAPS = PAST + 700 };
  unsigned seen[65] = {0}, wide = 0, tiled = 0;
  for (unsigned round = 0; round < 72; round++) {
    char code[GAME_NAME_SIZE] = "0.";
    unsigned digits = round / 8 % 3 ? 1 + draw(6) : 1 + draw(MAX_DIGITS), limit = 8U << round % 8;
    for (unsigned take = 1; take <= digits; take++)
      code[1 + take] = (char)('0' + (take > round % 5 && draw(digits) < 2 ? 2 + 2 * draw(3) : 0));
    code[1 + digits] |= 4;
    struct game game = game_of(code);
    uint16_t *values = room_for(HEAPS);
    for (uint64_t heap = 1; heap < PAST; heap++)
      values[heap] = (uint16_t)(draw(draw(3000) ? limit : 2 * limit - 16 + 1) | 1);
    for (unsigned i = 0; i < least(limit * (1 + round / 8 % 4) / game.splits, 500); i++)
      values[1 + draw(i % 8 ? PAST - 100 : 100)] = (uint16_t)(draw(limit) & ~1U);
    define(&game, values, PAST, HEAPS);
    EACH_KERNEL(isa) {
      struct kernel_settings settings = {isa, draw(2) ? 1 : 5, HEAPS, .predicts = true,
                                         .tile = 64U << draw(2)};
      struct kernel_method method = check(&game, values, PAST, settings);
      seen[method.set_bits] += method.threads && !method.wide;
      wide += method.wide;
      tiled += method.wide && method.tile;
    }
    free(values);
  }
  assert_true(seen[0] && seen[16] && seen[32] && seen[64]);
  assert_true(tiled && wide > tiled);
}

/* In 0.4 with these two rare heaps of value 0, every new heap is worth 3, but for one whose
 * partners are a 1 and a 3.  That one needs the rare value 4 too, which only a heap of value 5 can
 * give. */
enum { MADE = 5 * 4096 - 100, ROW = 9000, OTHER_ROW = 3000, MORE = 500 };

static uint16_t *made_for(uint64_t heap, uint64_t witness) {
  struct game game = game_of("0.4");
  uint16_t *values = room_for(MADE + MORE);
  for (uint64_t i = 1; i < MADE; i++) values[i] = i < 20 && i % 2 ? 3 : 1;
  values[ROW] = values[OTHER_ROW] = 0;
  values[1000] = 9;
  values[heap - 1 - ROW] = 3;
  if (witness) values[witness] = 5;
  define(&game, values, MADE, MADE + MORE);
  return values;
}

static void a_rare_heap_at_each_place_of_a_block(void **state) {
  (void)state;
  struct game game = game_of("0.4");
  for (uint64_t heap = MADE; heap < MADE + 130; heap++) {
    uint16_t *values = made_for(heap, 0);
    assert_int_equal(values[heap], 4);
    struct kernel_settings settings = {kernel_in_turn(heap), 1 + heap / 3 % 2, MADE + MORE,
                                       .engine = ENGINE_STREAM};
    struct kernel *kernel = resume(&game, settings, values, MADE);
    /* At heap MADE this is just after a save, as is every call that begins with the rare heap. */
    if (heap > MADE && heap % 2) {
      expect_extended(kernel, values, heap);
      expect_engine(kernel, "stream");
    }
    expect_extended(kernel, values, heap + 1);
    expect_engine(kernel, "tiled");
    expect_extended(kernel, values, MADE + MORE);
    expect_engine(kernel, "stream");
    expect_tally(kernel, values);
    kernel_free(kernel);
    free(values);
  }
}

static void a_witness_deeper_than_the_rows(void **state) {
  (void)state;
  enum { HEAP = MADE + 77, WITNESS = 7777 };
  struct game game = game_of("0.4");
  uint16_t *values = made_for(HEAP, WITNESS);
  assert_int_equal(values[HEAP], 5);
  EACH_KERNEL(isa) {
    struct kernel_settings settings = {isa, 2, MADE + MORE, .engine = ENGINE_STREAM};
    struct kernel *kernel = resume(&game, settings, values, MADE);
    expect_extended(kernel, values, HEAP + 1);
    expect_engine(kernel, "stream");
    assert_true(kernel_method(kernel).deepest_witness < WITNESS);
    kernel_free(kernel);
  }
  free(values);
}

/* Nearly all heaps are worth 1, so the audit is by planes.  Each value up to 601 stands at two
 * small heaps, or at one if it is rare, so a new heap is worth 601.  One heap lacks a rare index,
 * as both partners that would give it are changed. */
static void planes_past_a_byte_reach_all_the_loops(void **state) {
  (void)state;
  enum { TOP = 601, FIRST = 1000, COPY = 3000, HEAP = MADE + 300 };
  static const unsigned lacked[] = {3, 254, 255, 256, 299};
  struct game game = game_of("0.4");
  uint16_t *values = room_for(MADE + MORE);
  for (size_t i = 0; i < sizeof lacked / sizeof *lacked; i++) {
    unsigned giver = 2 * lacked[i] + 1;
    for (uint64_t heap = 1; heap < MADE; heap++) values[heap] = 1;
    for (unsigned value = 0; value <= TOP; value++) {
      if (value != TOP - 1) values[FIRST + value] = (uint16_t)value;
      if (value % 2) values[COPY + 2 * value] = (uint16_t)value;
    }
    values[HEAP - 1 - FIRST - giver] = values[HEAP - 1 - COPY - 2 * giver] = 3;
    define(&game, values, MADE, MADE + MORE);
    assert_int_equal(values[HEAP], 2 * lacked[i]);
    EACH_KERNEL(isa) {
      struct kernel_settings settings = {isa, 1, MADE + MORE, .engine = ENGINE_STREAM};
      struct kernel *kernel = resume(&game, settings, values, MADE);
      expect_extended(kernel, values, HEAP);
      assert_true(kernel_method(kernel).wide && !kernel_method(kernel).by_rows);
      expect_extended(kernel, values, MADE + MORE);
      kernel_free(kernel);
    }
  }
  free(values);
}

/* Without the 9 at heap 1000, the value 4 is the first of its width, and the mask grows. */
static void a_new_power_of_two_is_not_deep(void **state) {
  (void)state;
  enum { HEAP = MADE + 77 };
  struct game game = game_of("0.4");
  uint16_t *values = made_for(HEAP, 0);
  values[1000] = 1;
  define(&game, values, MADE, MADE + MORE);
  assert_int_equal(values[HEAP], 4);
  struct kernel *kernel = resume(
      &game, (struct kernel_settings){.heaps = MADE + MORE, .engine = ENGINE_STREAM}, values, MADE);
  expect_extended(kernel, values, MADE + MORE);
  assert_int_equal(reported_depth, ROW);
  kernel_free(kernel);
  free(values);
}

static bool on_the_nth_poll(void *polls) { return --*(int *)polls < 0; }

static void a_stop_at_any_poll_leaves_audited_heaps(void **state) {
  (void)state;
  enum { PAST = 20000, HEAPS = 300000 };
  struct game game = game_of("0.167");
  uint16_t *right = tiled_values(&game, HEAPS);
  int stops = 0;
  for (bool done = false; !done; stops += 1 + stops / 4) {
    struct failure failure;
    struct kernel *kernel =
        resume(&game, (struct kernel_settings){.threads = 3, HEAPS}, right, PAST);
    int polls = stops;
    done = kernel_extend(kernel, HEAPS, (struct stop){on_the_nth_poll, &polls}, &failure);
    assert_true(done || failure.status == STATUS_STOPPED);
    expect_tally(kernel, right);
    if (stops % 2) kernel_release(kernel);
    expect_extended(kernel, right, HEAPS);
    kernel_free(kernel);
  }
  assert_true(stops > 10);
  free(right);
}

static void the_stream_is_chosen_where_rare_heaps_are_few(void **state) {
  (void)state;
  enum { HEAPS = 50000 };
  static const char *const games[][2] = {
      {"0.167", "stream"}, {"0.007", "tiled"}, {"0.06", "tiled"}};
  for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
    struct game game = game_of(games[i][0]);
    uint16_t *right = tiled_values(&game, HEAPS);
    struct kernel *kernel =
        resume(&game, (struct kernel_settings){.heaps = HEAPS}, right, HEAPS - 999);
    expect_extended(kernel, right, HEAPS);
    expect_engine(kernel, games[i][1]);
    kernel_free(kernel);
    free(right);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_game_of_three_digits_that_qualifies),
      cmocka_unit_test(real_games_reach_all_the_loops),
      cmocka_unit_test(random_rows_reach_all_the_loops),
      cmocka_unit_test(a_rare_heap_at_each_place_of_a_block),
      cmocka_unit_test(a_witness_deeper_than_the_rows),
      cmocka_unit_test(planes_past_a_byte_reach_all_the_loops),
      cmocka_unit_test(a_new_power_of_two_is_not_deep),
      cmocka_unit_test(a_stop_at_any_poll_leaves_audited_heaps),
      cmocka_unit_test(the_stream_is_chosen_where_rare_heaps_are_few)};
#ifdef OCTAB_EMULATED
  cmocka_set_test_filter("*_loops");
#endif
  return cmocka_run_group_tests(tests, NULL, NULL);
}

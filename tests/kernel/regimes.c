/* A real game of each regime, at a size where tiles, threads and changes of class all occur. */
#include "testing.h"

struct seen {
  unsigned masks, threads;
  bool dense, sparse;
};

static struct seen check_game(const char *code, uint64_t heaps) {
  struct game game = game_of(code);
  uint16_t *right = room_for(heaps);
  define(&game, right, 0, heaps);
  struct seen seen = {0};
  EACH_KERNEL(isa) {
    struct kernel_settings settings = {.isa = isa,
                                       .threads = isa == isa_best() ? 5 : 2,
                                       .tile = isa == isa_best() ? 128 : 0,
                                       .knobs = isa == isa_best() ? FILTERING : 0,
                                       .heaps = heaps};
    struct kernel *kernel = resume(&game, settings, right, 0);
    unsigned mask = 0;
    seen.masks = 0;
    for (uint64_t to = 0; to < heaps;) {
      to += 1 + draw(to / 2 + 300);
      expect_extended(kernel, right, to < heaps ? to : heaps);
      struct kernel_method method = kernel_method(kernel);
      if (method.mask && method.mask != mask) seen.masks++, mask = method.mask;
      if (method.threads > seen.threads) seen.threads = method.threads;
      seen.sparse = method.mask > 0;
      seen.dense = method.tile && !method.mask;
    }
    kernel_free(kernel);
  }
  free(right);
  return seen;
}

static void tiny(void **state) {
  (void)state;
  assert_true(check_game("0.167", 12000).sparse);
  assert_true(check_game("0.104", 12000).sparse);
}

static void settled_after_changes_of_mask(void **state) {
  (void)state;
  struct seen seen = check_game("0.6", 24000);
  assert_true(seen.sparse && seen.masks > 1 && seen.threads == 5);
  assert_true(check_game("0.127", 16000).sparse);
  assert_true(check_game("grundy", 24000).sparse);
}

static void threads_that_would_only_wait_are_left_out(void **state) {
  (void)state;
  enum { HEAPS = 20000 };
  static const struct {
    const char *code;
    unsigned least, most;
  } games[] = {{"0.104", 1, 2}, {"0.06", 6, 64}};
  for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
    struct game game = game_of(games[i].code);
    uint16_t *right = room_for(HEAPS);
    define(&game, right, 0, HEAPS);
    struct kernel *kernel = resume(
        &game, (struct kernel_settings){.threads = 64, .heaps = HEAPS, .engine = ENGINE_TILED},
        right, HEAPS - 3000);
    expect_extended(kernel, right, HEAPS);
    assert_in_range(kernel_method(kernel).threads, games[i].least, games[i].most);
    kernel_free(kernel);
    free(right);
  }
}

static void churning(void **state) {
  (void)state;
  assert_true(check_game("0.606", 24000).sparse);
}

static void dense(void **state) {
  (void)state;
  assert_true(check_game("0.06", 20000).dense);
  assert_true(check_game("0.76", 12000).dense);
}

/* Tomek Czajka's row for 0.6, in tczajka/octal-games. */
static void officers_at_two_million_heaps(void **state) {
  (void)state;
  enum { HEAPS = 1 << 21 };
  struct game game = game_of("0.6");
  struct failure failure;
  struct kernel *kernel =
      resume(&game, (struct kernel_settings){.threads = 2, .heaps = HEAPS}, NULL, 0);
  assert_true(kernel_extend(kernel, HEAPS, (struct stop){0}, &failure));
  struct rare_class class;
  assert_true(class_best(&game, kernel_tally(kernel), &class, &failure));
  struct invariants got = class_invariants(&game, kernel_tally(kernel), class);
  kernel_free(kernel);
  assert_int_equal(class.mask, 0x1ee);
  assert_int_equal(got.rare_count, 1584);
  assert_int_equal(got.last_rare, 20627);
  assert_int_equal(got.max_value, 319);
  assert_int_equal(got.max_index, 1274955);
}

static bool on_the_nth_poll(void *polls) { return --*(int *)polls < 0; }

static void a_stop_at_any_poll_leaves_exact_heaps(void **state) {
  (void)state;
  enum { HEAPS = 9000 };
  struct game game = game_of("0.161");
  uint16_t *right = room_for(HEAPS), *got = room_for(HEAPS);
  define(&game, right, 0, HEAPS);
  struct kernel_settings settings = {.threads = 2, .heaps = HEAPS};
  int stops = 0;
  for (bool done = false; !done; stops++) {
    struct failure failure;
    struct kernel *kernel = resume(&game, settings, right, 1000);
    int polls = stops;
    done = kernel_extend(kernel, HEAPS, (struct stop){on_the_nth_poll, &polls}, &failure);
    assert_true(done || failure.status == STATUS_STOPPED);
    struct source source = kernel_source(kernel);
    assert_true(source.read(source.context, 0, kernel_tally(kernel)->to, got, &failure));
    expect_values(&game, settings, got, right, kernel_tally(kernel)->to);
    if (stops % 2) kernel_release(kernel);
    expect_extended(kernel, right, HEAPS);
    kernel_free(kernel);
  }
  assert_true(stops > 5);
  free(right);
  free(got);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(tiny),
                                     cmocka_unit_test(settled_after_changes_of_mask),
                                     cmocka_unit_test(threads_that_would_only_wait_are_left_out),
                                     cmocka_unit_test(churning),
                                     cmocka_unit_test(dense),
                                     cmocka_unit_test(officers_at_two_million_heaps),
                                     cmocka_unit_test(a_stop_at_any_poll_leaves_exact_heaps)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

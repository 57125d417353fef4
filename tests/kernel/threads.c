/* Short runs of both engines on more threads than cores.  ThreadSanitizer watches them in CI. */
#include "testing.h"

static void check(const char *code, uint64_t past, struct kernel_settings settings) {
  struct game game = game_of(code);
  struct failure failure;
  uint16_t *right = room_for(settings.heaps);
  assert_true(kernel_compute(&game, (struct kernel_settings){.engine = ENGINE_TILED},
                             settings.heaps, right, &failure));
  assert_int_equal(right[settings.heaps - 1], game_value(&game, right, settings.heaps - 1));
  struct kernel *kernel = resume(&game, settings, right, past);
  expect_extended(kernel, right, (past + settings.heaps) / 2);
  assert_true(kernel_method(kernel).threads > 1);
  expect_extended(kernel, right, settings.heaps);
  kernel_free(kernel);
  free(right);
}

static void tiles(void **state) {
  (void)state;
  check("0.606", 4000,
        (struct kernel_settings){.threads = 4, 16000, .tile = 64, .knobs = FILTERING});
  check("0.06", 4000, (struct kernel_settings){.threads = 3, 9000, .tile = 128});
}

static void chunks(void **state) {
  (void)state;
  check("0.106", 20000, (struct kernel_settings){.threads = 4, 400000, .engine = ENGINE_STREAM});
  /* Its last rare heap is 82,860, so the engines change places. */
  check("grundy", 70000, (struct kernel_settings){.threads = 3, 100000, .engine = ENGINE_STREAM});
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(tiles), cmocka_unit_test(chunks)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

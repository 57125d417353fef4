/* Both engines on any number of threads, which are held up at random, and on virtual cores.
 * ThreadSanitizer watches these runs in CI. */
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#include "kernel/wavefront.h"
#include "testing.h"

/* The stages of a wavefront: a tile's first step and its later ones count apart. */
enum { FIRST_STEP = ADOPT + 1, STAGES };
static atomic_uint steps[STAGES];

static unsigned stage_of(const struct step *step) {
  return step->kind == ADVANCE && step->first ? FIRST_STEP : step->kind;
}

static void hold_up(const struct step *step) {
  uint64_t chance = (++steps[stage_of(step)] * UINT64_C(0x9e3779b97f4a7c15)) >> 58;
  if (chance == 0) (void)nanosleep(&(struct timespec){0, 200000}, NULL);
  if (chance < 8) (void)sched_yield();
}

static atomic_uint helps;

static void count_help(void) { helps++; }

static int begin(void **state) {
  (void)state;
  wavefront_help_probe = count_help;
  wavefront_probe = hold_up;
  return 0;
}

struct example {
  const char *code;
  uint64_t past, heaps;
  enum engine engine;
  unsigned tile, knobs;
};

/* The kernel proposes the values, and the plain method confirms those that the tests will compare.
 */
static uint16_t *confirmed(const struct game *game, struct example example) {
  struct failure failure;
  struct plain plain;
  uint16_t *right = room_for(example.heaps);
  assert_true(kernel_compute(game, (struct kernel_settings){0}, example.heaps, right, &failure) &&
              plain_open(&plain, game, right, example.heaps, &failure));
  for (uint64_t heap = example.past; heap < example.heaps; heap++)
    if (right[heap] != plain_value(&plain, heap)) fail_msg("%s is wrong", example.code);
  plain_close(&plain);
  return right;
}

static struct kernel_settings settings_for(struct example example, unsigned threads, bool virtual) {
  return (struct kernel_settings){.threads = threads,
                                  .heaps = example.heaps,
                                  .predicts = virtual,
                                  .engine = example.engine,
                                  .tile = example.tile,
                                  .knobs = example.knobs};
}

/* Tiny, settled and wide by the stream; and churning and dense by tiles.  The last rare heap of
 * Grundy's game here is 82,860, so there the engines change places. */
static const struct example EXAMPLES[] = {{"0.106", 20000, 150000, ENGINE_STREAM, 1024, 0},
                                          {"0.161", 30000, 40000, ENGINE_STREAM, 128, 0},
                                          {"0.744", 40000, 50000, ENGINE_STREAM, 64, 0},
                                          {"0.606", 70000, 73000, ENGINE_TILED, 64, FILTERING},
                                          {"0.06", 20000, 22000, ENGINE_TILED, 64, 0},
                                          {"grundy", 78000, 86000, ENGINE_STREAM, 64, 0}};
enum { EXAMPLE_COUNT = sizeof EXAMPLES / sizeof *EXAMPLES };

static void any_number_of_threads_gives_the_same_values(void **state) {
  (void)state;
  static const unsigned THREADS[] = {1, 2, 3, 7, 32, 128};
  for (const struct example *example = EXAMPLES; example < EXAMPLES + EXAMPLE_COUNT; example++) {
    struct game game = game_of(example->code);
    uint16_t *right = confirmed(&game, *example);
    for (unsigned i = 0; i < 2 * sizeof THREADS / sizeof *THREADS; i++) {
      unsigned threads = THREADS[i / 2];
      struct kernel *kernel =
          resume(&game, settings_for(*example, threads, i % 2), right, example->past);
      expect_extended(kernel, right, (example->past + example->heaps) / 2);
      assert_in_range(kernel_method(kernel).threads, least(threads, 32), threads);
      expect_extended(kernel, right, example->heaps);
      kernel_free(kernel);
    }
    free(right);
  }
  for (unsigned stage = 0; stage < STAGES; stage++) assert_true(steps[stage]);
}

struct moment {
  unsigned stage, steps;
};

static bool has_come(void *context) {
  const struct moment *moment = context;
  return steps[moment->stage] >= moment->steps;
}

static void a_stop_at_each_stage_leaves_exact_heaps(void **state) {
  (void)state;
  unsigned stops[STAGES] = {0};
  for (const struct example *example = EXAMPLES; example < EXAMPLES + 4; example++) {
    struct game game = game_of(example->code);
    uint16_t *right = confirmed(&game, *example), *got = room_for(example->heaps);
    for (unsigned round = 0; round < 2 * STAGES; round++) {
      struct failure failure;
      struct kernel *kernel =
          resume(&game, settings_for(*example, 5, round % 2), right, example->past);
      struct moment moment = {round / 2, steps[round / 2] + 1};
      if (!kernel_extend(kernel, example->heaps, (struct stop){has_come, &moment}, &failure)) {
        assert_int_equal(failure.status, STATUS_STOPPED);
        stops[moment.stage]++;
      }
      uint64_t reached = kernel_tally(kernel)->to;
      struct source source = kernel_source(kernel);
      assert_true(source.read(source.context, 0, reached, got, &failure));
      assert_int_equal(memcmp(got, right, reached * sizeof *right), 0);
      expect_extended(kernel, right, example->heaps);
      kernel_free(kernel);
    }
    free(right);
    free(got);
  }
  for (unsigned stage = 0; stage < STAGES; stage++) assert_true(stops[stage]);
}

/* In 0.4 with two rare heaps of value 0, every new heap is worth 3, but for one whose partners are
 * a 1 and a 3.  That one is worth 4, which is rare.  With a 5 and a 7 as its partners of two more
 * rare heaps, it is worth 8, a new maximum. */
enum { MADE = 3 * 8192 - 700, MORE = 1400 };

static uint16_t *made_for(uint64_t heap, bool maximum, unsigned largest) {
  static const uint64_t ROWS[] = {9000, 3000, 5000, 7000};
  struct game game = game_of("0.4");
  uint16_t *values = room_for(MADE + MORE);
  for (uint64_t i = 1; i < MADE; i++) values[i] = i < 20 && i % 2 ? 3 : 1;
  for (unsigned i = 0; i < (maximum ? 4 : 2); i++) {
    values[ROWS[i]] = 0;
    if (i != 1) values[heap - 1 - ROWS[i]] = (uint16_t)(i ? 2 * i + 1 : 3);
  }
  values[1000] = (uint16_t)largest;
  if (maximum) values[1200] = 5; /* with the 7, it gives the rare values 4 and 6 */
  define(&game, values, MADE, MADE + MORE);
  return values;
}

/* The heap lies in every place of the wavefront in turn, at either end of a tile and of a chunk.
 * The later tiles have by then had any number of steps, and must all be thrown away or put right.
 */
static void a_rare_heap_or_a_new_maximum_at_each_stage(void **state) {
  (void)state;
  struct game game = game_of("0.4");
  for (unsigned round = 0; round < 36; round++) {
    uint64_t heap = MADE / 64 * 64 + 64 * (1 + round / 3) - round % 2;
    bool maximum = round % 3 == 1;
    /* A large value makes the indices wide. */
    uint16_t *values = made_for(heap, maximum, maximum ? 7 : round % 3 ? 1025 : 9);
    assert_int_equal(values[heap], maximum ? 8 : 4);
    for (enum engine engine = ENGINE_TILED; engine <= ENGINE_STREAM; engine++) {
      struct example example = {"0.4", MADE, MADE + MORE, engine, 64, 0};
      struct kernel *kernel = resume(&game, settings_for(example, 9, round / 3 % 2), values, MADE);
      expect_extended(kernel, values, MADE + MORE);
      kernel_free(kernel);
    }
    free(values);
  }
}

/* Meanwhile the other threads run out of steps. */
static void hold_up_first_tile(const struct step *step) {
  if (step->first && !step->number) (void)nanosleep(&(struct timespec){0, 10000000}, NULL);
}

/* The odd values are common.  A few rare heaps give most of those from 17 on, and only a few
 * heaps near the middle give the rare values from 16 on.  So a new heap's value turns on which of
 * these a scan finds, after many blocks that give nothing. */
static void idle_threads_share_a_long_scan(void **state) {
  (void)state;
  enum { PAST = 1000000, HEAPS = PAST + 70 };
  static const char *const codes[] = {"0.6", "0.066"};
  wavefront_probe = hold_up_first_tile;
  for (unsigned i = 0; i < 2; i++) {
    struct game game = game_of(codes[i]);
    uint16_t *values = room_for(HEAPS);
    for (uint64_t heap = 1; heap < PAST; heap++) values[heap] = (uint16_t)(draw(16) | 1);
    for (unsigned n = 0; n < 300; n++) values[100 + draw(2000)] = (uint16_t)(draw(16) & ~1U);
    for (unsigned n = 0; n < 12; n++) values[3000 + draw(1000)] = (uint16_t)(16 + (draw(16) & ~1U));
    for (unsigned n = 0; n < 16; n++)
      values[PAST / 3 + draw(PAST / 3)] = (uint16_t)(16 + (draw(16) | 1));
    define(&game, values, PAST, HEAPS);
    helps = 0;
    /* On a busy machine it may take some rounds for a thread to be idle at the right time. */
    for (unsigned round = 0; round < 2 || (!helps && round < 100); round++) {
      unsigned threads = round % 2 ? 5 : 2;
      struct example example = {codes[i], PAST, HEAPS, ENGINE_TILED, 64, LEARNING};
      struct kernel *kernel = resume(&game, settings_for(example, threads, false), values, PAST);
      expect_extended(kernel, values, HEAPS);
      kernel_free(kernel);
    }
    assert_true(helps);
    free(values);
  }
  wavefront_probe = hold_up;
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(any_number_of_threads_gives_the_same_values),
                                     cmocka_unit_test(a_stop_at_each_stage_leaves_exact_heaps),
                                     cmocka_unit_test(a_rare_heap_or_a_new_maximum_at_each_stage),
                                     cmocka_unit_test(idle_threads_share_a_long_scan)};
  return cmocka_run_group_tests(tests, begin, NULL);
}

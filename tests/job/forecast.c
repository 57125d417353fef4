/* The time left, on a made-up clock: a heap takes a tick for each rare heap below it, and a new
 * rare heap some share of a tick for each token. */
#include "job/forecast.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/progress.h"
#include "game/class.h"
#include "kernel/kernel.h"

#undef fail
#include <cmocka.h>

enum { NOTES = 512, COMPUTED_HEAPS = 1 << 15 };

static const double RUN_SECONDS = 3600;

/* Of the heaps below each note. */
static uint64_t rare[NOTES + 1];

/* The worst factor by which the time left is off, from a quarter of the heaps on. */
static double worst_factor(uint64_t heaps, double rare_cost, unsigned start, bool with_forecast) {
  uint64_t stride = heaps / NOTES;
  double ticks[NOTES + 1] = {0}, worst = 1;
  for (unsigned i = 0; i < NOTES; i++)
    ticks[i + 1] = ticks[i] + (double)stride * ((double)rare[i] + (double)(rare[i + 1] - rare[i]) *
                                                                      (0.5 + rare_cost * i));
  double tick = RUN_SECONDS / ticks[NOTES];
  struct progress progress = {
      .total = heaps, .slowing = 1, .older = {tick * ticks[start], start * stride}};
  progress.newer = progress.older;
  struct forecast forecast = {0};
  for (unsigned i = start; i < NOTES - NOTES / 32; i++) {
    double now = tick * ticks[i];
    forecast_note(&forecast, i * stride, rare[i]);
    if (with_forecast) progress.slowing = forecast_slowing(&forecast, progress.older.done, heaps);
    double factor = progress_outlook(&progress, now, i * stride).seconds_left / (RUN_SECONDS - now);
    if (i >= NOTES / 4) worst = fmax(worst, fmax(factor, 1 / factor));
  }
  return worst;
}

static void assert_allowed_for(uint64_t heaps) {
  assert_true(worst_factor(heaps, 0.5, 0, false) > 1.5);
  assert_true(worst_factor(heaps, 0.5, 0, true) < 1.5);
  assert_true(worst_factor(heaps, 1, 0, true) < 1.5);
  assert_true(worst_factor(heaps, 0.2, NOTES / 5, true) < 1.5);
}

static void the_first_heaps_of_0_114(void **state) {
  (void)state;
  static uint16_t values[COMPUTED_HEAPS];
  struct game game;
  struct failure failure;
  struct tally tally = {0};
  struct rare_class class = {0};
  assert_true(
      game_parse("0.114", &game, &failure) &&
      kernel_compute(&game, (struct kernel_settings){0}, COMPUTED_HEAPS, values, &failure) &&
      tally_add(&tally, values, COMPUTED_HEAPS, &failure) &&
      class_best(&game, &tally, &class, &failure));
  tally_free(&tally);
  for (uint64_t heap = 0, count = 0; heap < COMPUTED_HEAPS; heap++)
    rare[heap / (COMPUTED_HEAPS / NOTES) + 1] = count +=
        class_is_rare(&game, class, values[heap], heap);
  assert_allowed_for(COMPUTED_HEAPS);
}

/* On the line through the counts of OEIS A071459: 136,867 at 2^26, and 322,443 at 2^28. */
static void the_published_heaps_of_0_114(void **state) {
  (void)state;
  for (int i = 1; i <= NOTES; i++)
    rare[i] = (uint64_t)(136867 + (322443 - 136867) * (4.0 * i / NOTES - 1) / 3);
  assert_allowed_for(1 << 28);
}

static void a_settled_game_keeps_its_pace(void **state) {
  (void)state;
  for (int i = 1; i <= NOTES; i++) rare[i] = 1584;
  assert_true(worst_factor(1 << 30, 0.5, 0, true) < 1.01);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_first_heaps_of_0_114),
      cmocka_unit_test(the_published_heaps_of_0_114),
      cmocka_unit_test(a_settled_game_keeps_its_pace),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

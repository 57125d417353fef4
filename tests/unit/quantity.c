/* Counts, times and sizes as people write them. */
#include "base/quantity.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#undef fail
#include <cmocka.h>

#define EACH(item, array) for (size_t item = 0; (item) < sizeof(array) / sizeof *(array); (item)++)

static struct failure failure;

struct spelling {
  const char *text;
  uint64_t worth;
};

static void counts_are_exact(void **state) {
  (void)state;
  static const struct spelling RIGHT[] = {
      {"1073741824", 1073741824},
      {"2^30", 1073741824},
      {"2**30", 1073741824},
      {"2 ^ 30", 1073741824},
      {"1e9", 1000000000},
      {"1.5E+9", 1500000000},
      {"1_000_000", 1000000},
      {"1,000,000", 1000000},
      {"1 000 000", 1000000},
      {"4096.0", 4096},
      {"0", 0},
      {"18446744073709551615", UINT64_MAX},
      {"9.007199254740993e15", 9007199254740993},
  };
  static const char *const WRONG[] = {"",
                                      "-1",
                                      "1,5",
                                      "1.000",
                                      "1.5",
                                      "1e-3",
                                      "2^",
                                      "2^64",
                                      "1e20",
                                      "10k",
                                      "0x10",
                                      "1,0000",
                                      "18446744073709551616",
                                      "2^99999999999"};
  uint64_t count = 0;
  EACH(i, RIGHT) {
    assert_true(count_parse(RIGHT[i].text, &count, &failure));
    assert_int_equal(count, RIGHT[i].worth);
  }
  EACH(i, WRONG) assert_false(count_parse(WRONG[i], &count, &failure));
}

static void times_need_a_unit_or_slurms_form(void **state) {
  (void)state;
  static const struct spelling RIGHT[] = {
      {"90s", 90},     {"10m", 600},     {"5 min", 300},    {"12H", 43200},
      {"2d", 172800},  {"1.5h", 5400},   {"1h30m", 5400},   {"24:00:00", 86400},
      {"59:30", 3570}, {"2-12", 216000}, {"1-0:30", 88200}, {"1-02:03:04", 93784}};
  static const char *const WRONG[] = {"",    "10", "-1s",   "1 month", "1:30:00:00", "1:",
                                      ":30", "1-", "1:00h", "1:2-3",   "1h30",       "1,5h"};
  double seconds = 0;
  EACH(i, RIGHT) {
    assert_true(duration_parse(RIGHT[i].text, &seconds, &failure));
    assert_int_equal((uint64_t)seconds, RIGHT[i].worth);
  }
  EACH(i, WRONG) assert_false(duration_parse(WRONG[i], &seconds, &failure));
}

static void sizes_are_binary(void **state) {
  (void)state;
  static const struct spelling RIGHT[] = {
      {"512M", 512 << 20}, {"64 mb", 64 << 20}, {"1.5 GiB", 3 << 29}, {"4096", 4096}};
  static const char *const WRONG[] = {"", "M", "-1G", "1,5G", "4 gigs", "99999999T"};
  uint64_t bytes = 0;
  EACH(i, RIGHT) {
    assert_true(size_parse(RIGHT[i].text, &bytes, &failure));
    assert_int_equal(bytes, RIGHT[i].worth);
  }
  EACH(i, WRONG) assert_false(size_parse(WRONG[i], &bytes, &failure));
}

static void figures_are_spelled_for_people(void **state) {
  (void)state;
  assert_string_equal(count_text(999).text, "999");
  assert_string_equal(count_text(UINT64_MAX).text, "18,446,744,073,709,551,615");
  assert_string_equal(duration_text(725).text, "12 min 5 s");
  assert_string_equal(duration_text(187200).text, "2 d 4 h");
  assert_string_equal(rate_text(61816.5, "heaps").text, "61,816 heaps/s");
  assert_string_equal(rate_text(0.5, "semigroups").text, "1,800 semigroups/h");
  assert_string_equal(size_text(3 << 29).text, "1.5 GiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_are_exact),
      cmocka_unit_test(times_need_a_unit_or_slurms_form),
      cmocka_unit_test(sizes_are_binary),
      cmocka_unit_test(figures_are_spelled_for_people),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

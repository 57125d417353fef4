#include "cli/survey.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/machine.h"
#include "base/quantity.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "job/json.h"
#include "job/survey.h"

static const struct usage usage = {
    "--digits D --heaps N [--json]",
    "Runs every code 0. or 4. of up to D digits to N heaps, and gives each one's period, or its\n"
    "invariants and regime.  Games whose values are shifted copies share a line.  Regimes, from\n"
    "the cheapest to extend: tiny, settled, churning, dense.",
    "octab survey --digits 3 --heaps 2^14", 0, 0};

enum { MOST_DIGITS = 5, LEAST_HEAPS = 16, MOST_HEAPS = 1 << 26 };

static double rare_share(const struct surveyed *row) {
  return (double)row->invariants.rare_count / (double)row->heaps;
}

static json_t *row_json(const struct surveyed *row) {
  const struct invariants *found = &row->invariants;
  bool proved = row->period.period;
  // clang-format off
  return json_pack("{ss ss si so ss so so so ss sf so so so so so so}",
      "game", row->game.name,
      "standard", row->standard->game.name,
      "shift", survey_shift(row),
      "heaps", count_json(row->heaps),
      "regime", row->regime,
      "period", count_or_null(proved, row->period.period),
      "preperiod", count_or_null(proved, row->period.preperiod),
      "mask", json_sprintf("0x%x", row->class.mask),
      "class", row->class.by_position ? "position" : "value",
      "rare_share", rare_share(row),
      "rare_count", count_json(found->rare_count),
      "last_rare", count_or_null(found->rare_count, found->last_rare),
      "max_value", count_json(found->max_value),
      "max_index", count_json(found->max_index),
      "zero_count", count_json(found->zero_count),
      "last_zero", count_json(found->last_zero));
  // clang-format on
}

static bool print_json(const struct surveyed *rows, size_t count, struct failure *failure) {
  json_t *array = json_array();
  for (size_t i = 0; array && i < count; i++)
    if (json_array_append_new(array, row_json(&rows[i])) != 0) {
      json_decref(array);
      array = NULL;
    }
  return output_json(array, failure);
}

static void print_copies(const struct surveyed *standard) {
  for (const struct surveyed *copy = standard->next_copy; copy; copy = copy->next_copy) {
    printf("%s%s", copy == standard->next_copy ? "  " : " ", copy->game.name);
    if (survey_shift(copy)) printf("(%+d)", survey_shift(copy));
  }
  putchar('\n');
}

static void print_periodic(const struct surveyed *rows, size_t count) {
  printf("Period proved:\n");
  printf("%-8s %10s %10s %6s  copies\n", "game", "period", "preperiod", "max");
  for (const struct surveyed *row = rows; row < rows + count; row++)
    if (row->standard == row && row->period.period) {
      printf("%-8s %10s %10s %6s", row->game.name, count_text(row->period.period).text,
             count_text(row->period.preperiod).text, count_text(row->invariants.max_value).text);
      print_copies(row);
    }
}

static void print_unsolved(const struct surveyed *rows, size_t count, uint64_t heaps) {
  printf("\nNo period proved within %s heaps:\n", count_text(heaps).text);
  printf("%-8s %-8s %-6s %-8s %9s %6s %10s %6s %10s %6s  copies\n", "game", "regime", "mask",
         "class", "rare", "share", "last rare", "max", "first at", "zeros");
  for (const struct surveyed *row = rows; row < rows + count; row++)
    if (row->standard == row && !row->period.period) {
      const struct invariants *found = &row->invariants;
      printf("%-8s %-8s 0x%-4x %-8s %9s %5.1f%% %10s %6s %10s %6s", row->game.name, row->regime,
             row->class.mask, row->class.by_position ? "position" : "value",
             count_text(found->rare_count).text, 100 * rare_share(row),
             found->rare_count ? count_text(found->last_rare).text : "-",
             count_text(found->max_value).text, count_text(found->max_index).text,
             count_text(found->zero_count).text);
      print_copies(row);
    }
}

static bool print_text(const struct surveyed *rows, size_t count, uint64_t heaps) {
  print_periodic(rows, count);
  print_unsolved(rows, count, heaps);
  puts("\nA copy marked (+s) has the same values s heaps later, as far as they were computed.");
  return true;
}

bool command_survey(int argc, char **argv, struct failure *failure) {
  const char *digits_text = NULL, *heaps_text = NULL, *threads_text = NULL, *json = NULL;
  const struct flag flags[] = {
      {"digits", "D", "the longest code, 1 to 5; each digit is 8 times the work", &digits_text},
      {"heaps", "N", "how far to take each game, 16 to 2^26", &heaps_text},
      {"threads", "N", "games run at once; default: all cores", &threads_text},
      {"json", NULL, "print an array, with one object for each code", &json},
      {0}};
  struct operands operands;
  uint64_t digits = 0, heaps = 0, threads = machine_threads();
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure) ||
      !flag_count("digits", digits_text, 1, MOST_DIGITS, &digits, failure) ||
      !flag_count("heaps", heaps_text, LEAST_HEAPS, MOST_HEAPS, &heaps, failure) ||
      (threads_text && !flag_count("threads", threads_text, 1, MAX_THREADS, &threads, failure)))
    return false;
  size_t count = survey_size((unsigned)digits);
  struct surveyed *rows = calloc(count, sizeof *rows);
  if (!rows) return fail(failure, STATUS_RESOURCES, "out of memory");
  bool done = survey((unsigned)digits, heaps, (unsigned)threads, rows, failure) &&
              (json ? print_json(rows, count, failure) : print_text(rows, count, heaps));
  free(rows);
  return done;
}

/* octab-study quotient: the misere quotient of an octal game, which says who wins any sum. */
#include "base/arithmetic.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "study/common/answer.h"
#include "study/common/question.h"
#include "study/quotient/play.h"
#include "study/quotient/presentation.h"
#include "study/quotient/sweep.h"
#include "study/studies.h"

enum { DEFAULT_MAX_ORDER = 8192, MAX_SWEEP_DIGITS = 4 };
enum { LINE_WIDTH = 100, SECONDS_BETWEEN_NOTES = 10 };

static const struct usage usage = {
    "{GAME [--heaps N] [--sum HEAP,...] | --digits D --time-limit TIME}",
    "Misere quotients: the algebra that says who wins any sum of heaps in misere play.\n"
    "GAME is an octal code or grundy.  Without --heaps or --sum, the work goes on until the game\n"
    "is solved.  At a limit or a signal it prints what was settled, and exits 75.",
    "octab-study quotient 0.77 --sum 5,9,1000000", 0, 1};

struct timer {
  const struct solution *solution;
  double deadline, next_note;
};

/* The search polls this, so it also reports the progress. */
static bool must_stop(void *context) {
  struct timer *timer = context;
  double now = clock_seconds();
  if (now >= timer->next_note) {
    timer->next_note = now + SECONDS_BETWEEN_NOTES;
    log_line("quotient: heap %u is settled, with order %u", solution_last_heap(timer->solution),
             timer->solution->quotient.order);
  }
  return now >= timer->deadline || interrupt_signal();
}

/* Prints `opening` and the words, with commas, and returns the column reached. */
static int print_words(int column, const char *opening, json_t *words) {
  column += printf("%s", opening);
  for (size_t i = 0; i < json_array_size(words); i++) {
    json_t *word = json_array_get(words, i);
    bool fits = column + (int)json_string_length(word) + 3 <= LINE_WIDTH;
    if (i) column = fits ? column + printf(", ") : printf(",\n     ") - 2;
    column += printf("%s", json_string_value(word));
  }
  return column;
}

/* Releases all but the words. */
static void answer_presentation(struct presentation presentation) {
  if (!answer_is_json) {
    answer_note("Presentation:");
    print_words(print_words(0, "Q = <", presentation.generators), " | ", presentation.relations);
    print_words(-2, ">\nP = {", presentation.p_portion);
    puts("}");
  }
  answer("generators", NULL, presentation.generators);
  answer("relations", NULL, presentation.relations);
  answer("p_portion", NULL, presentation.p_portion);
}

/* As text, the function is printed to the end of its first period.  Short periods line up. */
static void answer_pretending(const struct solution *solution, json_t *words, unsigned last) {
  uint64_t period = solution->period.period, columns = 10;
  if (period && period <= 20) columns = period < 7 ? 12 / period * period : period;
  if (period && !answer_is_json) last = (unsigned)(solution->period.preperiod + period - 1);
  json_t *classes = json_array();
  for (unsigned heap = 0; heap <= last; heap++)
    json_array_append(classes, json_array_get(words, solution_class(solution, heap)));
  answer_series("pretending", "Pretending function", classes, columns);
}

static void answer_growth(const struct solution *solution) {
  answer_count("order", "Order of the quotient", solution->quotient.order);
  answer_count("p_size", "  of its P-portion", quotient_p_size(&solution->quotient));
  answer_table("growth", "Heaps at which it grows");
  for (size_t i = 0; i < solution->growth.count; i++) {
    struct growth growth = solution->growth.item[i];
    answer_row(json_pack("{si si si}", "heap", growth.heap, "order", growth.order, "p_size",
                         growth.p_size));
  }
}

static uint64_t largest_heap(wide_number_list sum) {
  uint64_t largest = 0;
  for (size_t i = 0; i < sum.count; i++) largest = most(largest, sum.item[i]);
  return largest;
}

static void answer_sum(const struct game *game, const struct solution *solution, json_t *words,
                       wide_number_list sum) {
  struct heap_move move = {0};
  if (solution->period.period || largest_heap(sum) <= solution_last_heap(solution)) {
    unsigned class = play_sum(game, solution, sum.item, sum.count, &move);
    answer(NULL, "Class of the sum", json_incref(json_array_get(words, class)));
    answer_winner(!solution->quotient.is_p[class]);
  } else {
    answer("winner", NULL, json_null());
    answer(NULL, "Who wins the sum", json_string("undecided"));
  }
  answer_move(move);
}

/* False, with the cause, unless the heaps up to `wanted` are settled. */
static bool is_settled(const struct solution *solution, uint64_t wanted, unsigned max_order,
                       struct failure *failure) {
  unsigned next = solution_last_heap(solution) + 1;
  switch (solution->ending) {
  case ENDING_SOLVED:
    return true;
  case ENDING_LAST_HEAP:
    return wanted < next || fail(failure, STATUS_STOPPED,
                                 "heap %u is undecided: it is past the limit on heaps", next);
  case ENDING_STOPPED:
    return fail(failure, STATUS_STOPPED, "heap %u is undecided: stopped by %s", next,
                interrupt_signal() ? interrupt_signal() : "the time limit");
  case ENDING_ORDER:
    return fail(failure, STATUS_STOPPED,
                "heap %u is undecided: its quotient has more than %u classes, the limit that "
                "--max-order sets, and may be infinite",
                next, max_order);
  case ENDING_LATE_GROWTH:
    return fail(failure, STATUS_STOPPED,
                "heap %u is undecided: the quotient grows there, and past heap %d the search does "
                "not find every quotient",
                next, EXACT_HEAPS);
  default:
    return fail(failure, STATUS_CHECK_FAILED,
                "heap %u is undecided: the check refused what the search found, as %s", next,
                solution->fault);
  }
}

/* `heaps` is what --heaps asks for, or 0. */
static void answer_game(const struct game *game, const struct solution *solution, unsigned heaps,
                        wide_number_list sum) {
  bool solved = solution->period.period;
  unsigned last = solution_last_heap(solution);
  if (solved && last < heaps) last = heaps;
  struct presentation presentation = presentation_of(&solution->quotient);
  answer("game", "Game", json_string(game->name));
  answer_count("heaps", solved ? NULL : "Settled to heap", last);
  answer(NULL, "Solved for all heaps", json_boolean(solved));
  answer("period", solved ? "  period" : NULL, null_if_zero(solution->period.period));
  answer("preperiod", solved ? "  from heap" : NULL, null_if_zero(solution->period.preperiod));
  answer_growth(solution);
  answer_presentation(presentation);
  answer_pretending(solution, presentation.words, last);
  if (sum.count) answer_sum(game, solution, presentation.words, sum);
  json_decref(presentation.words);
}

/* Without --heaps, `heaps` is not known.  Without --sum, `sum_text` is NULL. */
static bool show_game(const struct game *game, struct limits limits, double seconds,
                      struct maybe heaps, const char *sum_text, struct failure *failure) {
  wide_number_list sum = {0};
  if (sum_text) sum = question_wide_numbers("sum", sum_text, 0, UINT64_C(1) << 63);
  uint64_t wanted = heaps.known || sum_text ? most(heaps.value, largest_heap(sum)) : UINT64_MAX;
  struct solution solution;
  double now = clock_seconds();
  struct timer timer = {&solution, now + seconds, now + SECONDS_BETWEEN_NOTES};
  limits.stop = (struct stop){must_stop, &timer};
  limits.last_heap = (unsigned)least(wanted, MAX_QUOTIENT_HEAP);
  solve(game, limits, &solution);
  bool settled = is_settled(&solution, wanted, limits.max_order, failure);
  answer_game(game, &solution, (unsigned)heaps.value, sum);
  answer("stopped", NULL, json_boolean(!settled));
  if (!settled) answer_note("Heap %u is undecided.", solution_last_heap(&solution) + 1);
  solution_free(&solution);
  free(sum.item);
  return answer_end(failure) && settled;
}

static double read_seconds(const char *text) {
  double seconds = 0;
  struct failure cause;
  if (!duration_parse(text, &seconds, &cause)) refuse("--time-limit: %s", cause.message);
  if (seconds <= 0) refuse("--time-limit must be more than 0");
  return seconds;
}

bool study_quotient(int argc, char **argv, struct failure *failure) {
  const char *heaps = NULL, *sum = NULL, *time = NULL, *order = NULL, *digits = NULL, *csv = NULL;
  const struct flag flags[] = {
      {"heaps", "N", "the quotient of all sums of heaps up to N", &heaps},
      {"sum", "HEAP,...", "who wins this position, and a winning move", &sum},
      {"time-limit", "TIME", "stop after this long, such as 60s; in a sweep, for each game", &time},
      {"max-order", "Q", "stop at a quotient of more classes: 8192, or up to 32768", &order},
      {"digits", "D", "sweep all codes with up to D digits after the point", &digits},
      {"csv", NULL, "print the sweep as CSV", &csv},
      {0}};
  struct operands operands;
  if (!question_read(&usage, flags, argc, argv, &operands, failure)) return false;
  struct limits limits = {MAX_QUOTIENT_HEAP, DEFAULT_MAX_ORDER, EXACT_HEAPS, {0}};
  if (heaps) limits.last_heap = question_count("heaps", heaps, 0, MAX_QUOTIENT_HEAP);
  if (order) limits.max_order = question_count("max-order", order, 2, MAX_ORDER);
  double seconds = time ? read_seconds(time) : INFINITY;
  if (!digits == !operands.count) refuse("give either a game or --digits");
  interrupt_catch();
  if (digits) {
    if (!time && !heaps) refuse("--digits needs --time-limit or --heaps");
    if (csv && answer_is_json) refuse("--csv does not go with --json");
    question_allows("--digits", "digits heaps time-limit max-order csv");
    unsigned count = question_count("digits", digits, 1, MAX_SWEEP_DIGITS);
    return quotient_sweep(count, limits, seconds, csv, failure);
  }
  question_allows("a game", "heaps sum time-limit max-order");
  struct game game;
  return game_parse(operands.word[0], &game, failure) &&
         show_game(&game, limits, seconds, known_if(heaps, limits.last_heap), sum, failure);
}

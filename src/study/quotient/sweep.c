#include "study/quotient/sweep.h"

#include <time.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "study/common/answer.h"
#include "study/common/meter.h"

static const char *const STATUS_NAMES[] = {
    [ENDING_SOLVED] = "solved",      [ENDING_LAST_HEAP] = "heap_limit",
    [ENDING_STOPPED] = "stopped",    [ENDING_ORDER] = "order_limit",
    [ENDING_FAULT] = "check_failed", [ENDING_LATE_GROWTH] = "late_growth"};

/* A game's time is its thread's processor time, so other work on the machine does not shorten it.
 * That clock is slow to read.  It never runs faster than the wall clock, so it is read only when
 * the wall clock says that the time may be up. */
struct time_limit {
  double thread_deadline, next_reading;
};

static double thread_seconds(void) {
  struct timespec time = {0};
  (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool is_used_up(void *context) {
  struct time_limit *limit = context;
  if (interrupt_signal()) return true;
  double now = clock_seconds();
  if (now < limit->next_reading) return false;
  limit->next_reading = now + limit->thread_deadline - thread_seconds();
  return limit->next_reading <= now;
}

/* Codes are numbered as octal numerals, with 1 for the 4 before the point. */
static struct game game_numbered(size_t number, unsigned digits) {
  uint8_t digit[MAX_DIGITS + 1] = {0};
  for (unsigned take = digits; take; take--, number /= 8) digit[take] = number % 8;
  digit[0] = number ? LEAVES_TWO : 0;
  return game_of_digits(digit, false);
}

static json_t *solve_game(struct game game, struct limits limits, double seconds) {
  struct time_limit time_limit = {.thread_deadline = thread_seconds() + seconds};
  limits.stop = (struct stop){is_used_up, &time_limit};
  struct solution solution;
  solve(&game, limits, &solution);
  size_t growths = solution.growth.count;
  json_t *row = json_pack("{ss ss si so so si si si}", "game", game.name, "status",
                          STATUS_NAMES[solution.ending], "heaps", solution_last_heap(&solution),
                          "period", null_if_zero(solution.period.period), "preperiod",
                          null_if_zero(solution.period.preperiod), "order", solution.quotient.order,
                          "p_size", quotient_p_size(&solution.quotient), "last_growth",
                          growths ? solution.growth.item[growths - 1].heap : 0);
  solution_free(&solution);
  return row;
}

static void print_csv_line(json_t *row, bool keys) {
  const char *key = NULL, *comma = "";
  json_t *cell = NULL;
  json_object_foreach(row, key, cell) {
    printf("%s%s", comma, keys ? key : json_is_string(cell) ? json_string_value(cell) : "");
    if (!keys && json_is_integer(cell)) printf("%" JSON_INTEGER_FORMAT, json_integer_value(cell));
    comma = ",";
  }
  putchar('\n');
}

bool quotient_sweep(unsigned digits, struct limits limits, double seconds, bool csv,
                    struct failure *failure) {
  size_t count = ((size_t)2 << 3 * digits) - 1, solved = 0, faults = 0;
  json_t **rows = allocate(count, sizeof(json_t *));
  meter_start("quotient", "games", count);
  json_object_seed(0); /* or the threads would race to do it */
#pragma omp parallel for schedule(dynamic)
  for (size_t i = 0; i < count; i++) {
    rows[i] = solve_game(game_numbered(i + 1, digits), limits, seconds);
    meter_add(1);
  }
  progress_clear();
  if (csv) print_csv_line(rows[0], true);
  answer_table("rows", csv ? NULL : "Games");
  for (size_t i = 0; i < count; i++) {
    solved += text_is(rows[i], "status", STATUS_NAMES[ENDING_SOLVED]);
    faults += text_is(rows[i], "status", STATUS_NAMES[ENDING_FAULT]);
    if (csv) print_csv_line(rows[i], false);
    answer_row(rows[i]);
  }
  free(rows);
  answer_count("codes", csv ? NULL : "Codes", count);
  answer_count("solved", csv ? NULL : "  solved", solved);
  if (!answer_end(failure)) return false;
  if (faults)
    return fail(failure, STATUS_CHECK_FAILED,
                "the check refused a quotient: see the rows marked check_failed");
  return !interrupt_signal() ||
         fail(failure, STATUS_STOPPED, "stopped by %s: some games did not get their time",
              interrupt_signal());
}

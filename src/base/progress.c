#include "base/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/quantity.h"

enum { BAR_CELLS = 20, LEAST_BAR_CELLS = 5, LINE_SIZE = 2048 };
static const double BAR_SECONDS = 0.2, FIRST_LINE_SECONDS = 10, LINE_SECONDS = 60;
static const double RATE_SECONDS = 30;

static bool bar_showing;

void progress_clear(void) {
  if (bar_showing) (void)fputs("\r\033[K", stderr);
  bar_showing = false;
}

void log_line(const char *format, ...) {
  char line[LINE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  progress_clear();
  if (isatty(STDERR_FILENO))
    (void)fprintf(stderr, "%s\n", line);
  else
    (void)fprintf(stderr, "%s %s\n", date_text().text, line);
}

struct progress progress_start(const char *label, const char *unit, uint64_t done, uint64_t total) {
  double now = clock_seconds();
  return (struct progress){label, unit, total, 1, now, {now, done}, {now, done}};
}

struct outlook progress_outlook(struct progress *progress, double now, uint64_t done) {
  if (now - progress->newer.at >= RATE_SECONDS && done > progress->newer.done) {
    progress->older = progress->newer;
    progress->newer.at = now;
    progress->newer.done = done;
  }
  double seconds = now - progress->older.at;
  if (done <= progress->older.done || seconds <= 0) return (struct outlook){0};
  double rate = (double)(done - progress->older.done) / seconds;
  double left = done < progress->total ? (double)(progress->total - done) : 0;
  return (struct outlook){rate, progress->slowing * left / rate};
}

bool progress_due(const struct progress *progress) {
  double waited = clock_seconds() - progress->shown_at;
  if (waited < BAR_SECONDS) return false;
  bool just_begun = progress->older.at == progress->newer.at;
  return isatty(STDERR_FILENO) || waited >= (just_begun ? FIRST_LINE_SECONDS : LINE_SECONDS);
}

/* A line that wraps cannot be drawn over.  So on a narrow terminal the bar is made shorter, and
 * then the line is cut. */
static void draw_bar(const char *label, double share, const char *words) {
  struct winsize window = {0};
  (void)ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  int columns = (window.ws_col ? window.ws_col : 80) - 1;
  int cells = columns - (int)(strlen(label) + strlen(words) + strlen(" [] 100% "));
  if (cells > BAR_CELLS) cells = BAR_CELLS;
  if (cells < LEAST_BAR_CELLS) cells = LEAST_BAR_CELLS;
  char bar[BAR_CELLS + 1] = {0};
  for (int cell = 0; cell < cells; cell++) bar[cell] = cell + 0.5 < share * cells ? '#' : '-';
  char line[LINE_SIZE];
  (void)snprintf(line, sizeof line, "%s [%s] %d%% %s", label, bar, (int)(100 * share), words);
  (void)fprintf(stderr, "\r%.*s\033[K", columns, line);
  bar_showing = true;
}

void progress_show(struct progress *progress, uint64_t done, const char *note) {
  if (!progress_due(progress)) return;
  double now = progress->shown_at = clock_seconds();
  if (done > progress->total) done = progress->total;
  struct outlook outlook = progress_outlook(progress, now, done);
  char words[256];
  (void)snprintf(words, sizeof words, "%s, %s%s%s left",
                 rate_text(outlook.rate, progress->unit).text, note ? note : "", note ? ", " : "",
                 outlook.rate > 0 ? duration_text(outlook.seconds_left).text : "? s");
  double share = progress->total ? (double)done / (double)progress->total : 1;
  if (isatty(STDERR_FILENO))
    draw_bar(progress->label, share, words);
  else
    log_line("%s: %s of %s %s (%.1f%%), %s", progress->label, count_text(done).text,
             count_text(progress->total).text, progress->unit, 100 * share, words);
}

// How the program ends, and what it says meanwhile.
#include <jansson.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/options.h"
#include "base/verdict.h"

struct Verdict verdict = {.heaps = NONE, .from = NONE, .to = NONE, .heap = NONE, .seed = NONE};
double loading_seconds;
static json_t *notes;
static atomic_bool asked_to_stop;
static bool bar_shown;

// Paths and sources may hold any bytes, but JSON must be UTF-8 and a terminal obeys controls.
__attribute__((format(printf, 1, 0))) static json_t *sentence(const char *format,
                                                              va_list arguments) {
  char line[2048];
  vsnprintf(line, sizeof line, format, arguments);
  for (char *c = line; *c; c++)
    if ((unsigned char)*c < ' ') *c = '?';
  json_t *string = json_string(line);
  if (string) return string;
  for (char *c = line; *c; c++)
    if ((unsigned char)*c > '~') *c = '?';
  return json_string(line);
}

void note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!notes) notes = json_array();
  json_array_append_new(notes, sentence(format, arguments));
  va_end(arguments);
}

static json_t *number(uint64_t n) { return n == NONE ? json_null() : json_integer((json_int_t)n); }

void finish(Status status, const char *format, ...) {
  flockfile(stdout);  // never released: only one thread gives a verdict
  va_list arguments;
  va_start(arguments, format);
  json_t *message = sentence(format, arguments);
  va_end(arguments);
  const char *result = status == PASSED    ? "passed"
                       : status == FAILED  ? "failed"
                       : status == STOPPED ? "stopped"
                                           : "error";
  const char *level = options.compare ? "compare"
                      : options.cover ? "cover"
                                      : level_names[options.level];
  if (bar_shown) fputs("\r\033[K", stderr);
  if (options.json) {
    json_t *object = json_pack(
        "{ss ss ss? so so so ss? so so so so so so}", "result", result, "level", level, "game",
        *verdict.game ? verdict.game : NULL, "heaps", number(verdict.heaps), "from",
        number(verdict.from), "to", number(verdict.to), "digest",
        *verdict.digest ? verdict.digest : NULL, "message", message, "heap", number(verdict.heap),
        "rare_checked", number(verdict.rare_checked), "sampled", number(verdict.sampled), "seed",
        number(verdict.seed), "notes", notes ? notes : json_array());
    json_dumpf(object, stdout, JSON_INDENT(2));
    putchar('\n');
  } else {
    FILE *out = status == PASSED || status == FAILED ? stdout : stderr;
    fprintf(out, "%s: %s\n", out == stdout ? result : "octab-verify", json_string_value(message));
    if (out == stdout && *verdict.digest)
      fprintf(out, "table: %s, " U64 " heaps, digest %s\n", verdict.game, verdict.heaps,
              verdict.digest);
    for (size_t i = 0; i < json_array_size(notes); i++)
      fprintf(out, "note: %s\n", json_string_value(json_array_get(notes, i)));
  }
  // Other threads may still be at work, so no exit handlers run.
  _exit(fflush(stdout) && status == PASSED ? ERROR : (int)status);
}

void *allocate(size_t count, size_t size) {
  void *memory = calloc(MAX(count, 1), size);
  if (!memory) finish(ERROR, "Out of memory.");
  return memory;
}

char *text(const char *format, ...) {
  char *made;
  va_list arguments;
  va_start(arguments, format);
  if (vasprintf(&made, format, arguments) < 0) finish(ERROR, "Out of memory.");
  va_end(arguments);
  return made;
}

static void ask_to_stop(int number) { asked_to_stop = number != 0; }

void catch_signals(void) {
  struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGINT, &action, NULL);
  if (signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, NULL);  // nohup is obeyed
  sigaction(SIGUSR1, &action, NULL);
  signal(SIGXFSZ, SIG_IGN);
}

bool stopping(void) { return asked_to_stop; }

void stop_if_asked(void) {
  if (stopping())
    finish(STOPPED, "Stopped by a signal; %s.",
           options.receipts ? "the same command goes on from its receipts"
                            : "with --receipts, finished parts would be kept");
}

double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Called by one thread at a time.  A step that ends within a second or two prints nothing.
// The time left is the step's pace so far, carried on.  So `share` must count only work that this
// run does, and the clock leaves out loading, which the rest of the step will not repeat.
void progress(const char *step, double share) {
  static const char *current;
  static double began, began_share, due;
  double now = seconds() - loading_seconds;
  if (step != current) {
    current = step, began = now, began_share = share;
    due = now + (isatty(STDERR_FILENO) ? 1 : 10);
  }
  if (now < due || share <= began_share) return;
  long left = (long)MIN(1e9, (now - began) * (1 - share) / (share - began_share));
  bar_shown = isatty(STDERR_FILENO);
  due = now + (bar_shown ? 0.25 : 60);
  char start[48];
  time_t date = time(NULL);
  if (bar_shown)
    snprintf(start, sizeof start, "\r\033[K[%-20.*s]", (int)(share * 20), "####################");
  else
    strftime(start, sizeof start, "%FT%TZ", gmtime(&date));
  fprintf(stderr, "%s verify %s, %s: %.1f%%, %ld:%02ld:%02ld left%s", start, verdict.game, step,
          100 * share, left / 3600, left / 60 % 60, left % 60, bar_shown ? "" : "\n");
}

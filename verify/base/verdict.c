#include "base/verdict.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/linux.h"

enum { SENTENCE = 4096, MESSAGE = 1 << 16 };

struct Verdict verdict = {
    .heaps = NONE, .from = NONE, .to = NONE, .heap = NONE, .seed = NONE, .depth = NONE};
double loading_seconds;
static struct Note {
  struct Note *next;
  char words[];
} * notes, **last_note = &notes;
atomic_bool stopping;
static bool bar_shown;
static char problems[MESSAGE];

void note(const char *format, ...) {
  char words[SENTENCE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(words, sizeof words, format, arguments);
  va_end(arguments);
  struct Note *added = calloc(1, sizeof *added + strlen(words) + 1);
  if (!added) finish(ERROR, "Out of memory.");
  memcpy(added->words, words, strlen(words) + 1);
  *last_note = added;
  last_note = &added->next;
}

// The length in UTF-8 of the character at `c`; 0 if it is malformed, or a control.
static size_t printable(const unsigned char *c) {
  static const unsigned least[] = {0, 0, 0xa0, 0x800, 0x10000};
  if (*c < 0x80) return *c >= ' ' && *c != 0x7f;
  size_t length = *c >= 0xf8 ? 0 : *c >= 0xf0 ? 4 : *c >= 0xe0 ? 3 : *c >= 0xc0 ? 2 : 0;
  unsigned code = *c & 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if (c[i] >> 6 != 2) return 0;
    code = code << 6 | (c[i] & 0x3fU);
  }
  return code < least[length] || code > 0x10ffff || code >> 11 == 0xd800 >> 11 ? 0 : length;
}

// Paths and sources may hold any bytes, but JSON must be UTF-8 and a terminal obeys controls.
static void put(FILE *out, const char *before, const char *words, const char *after) {
  fputs(before, out);
  for (size_t length; *words; words += MAX(length, 1)) {
    length = printable((const unsigned char *)words);
    if (settings.json && (*words == '"' || *words == '\\')) putc('\\', out);
    fwrite(length ? words : "?", 1, MAX(length, 1), out);
  }
  fputs(after, out);
}

static void put_words(const char *key, const char *words) {
  printf("  \"%s\": ", key);
  put(stdout, *words ? "\"" : "null", words, *words ? "\",\n" : ",\n");
}

static void put_number(const char *key, uint64_t number) {
  printf(number == NONE ? "  \"%s\": null,\n" : "  \"%s\": " U64 ",\n", key, number);
}

// Written by hand, as it must not need memory: the verdict may be that there is none.
static void put_json(const char *result, const char *message) {
  puts("{");
  put_words("result", result);
  put_words("level", settings.compare ? "compare"
                     : settings.cover ? "cover"
                                      : level_names[settings.level]);
  put_words("game", verdict.game);
  put_number("heaps", verdict.heaps);
  put_number("from", verdict.from);
  put_number("to", verdict.to);
  put_words("digest", verdict.digest);
  put_words("message", message);
  put_number("heap", verdict.heap);
  put_number("rare_checked", verdict.rare_checked);
  put_number("sampled", verdict.sampled);
  put_number("seed", verdict.seed);
  put_number("depth", verdict.depth);
  printf("  \"established\": %s,\n", verdict.established ? verdict.established : "null");
  put_words("commit", commit);
  fputs("  \"notes\": [", stdout);
  for (const struct Note *n = notes; n; n = n->next)
    put(stdout, "\n    \"", n->words, n->next ? "\"," : "\"\n  ");
  puts("]\n}");
}

void finish(Status status, const char *format, ...) {
  flockfile(stdout);  // never released: only one thread gives a verdict
  if (verdict.child) kill(verdict.child, SIGKILL);
  static char message[MESSAGE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  const char *result = status == PASSED    ? "passed"
                       : status == FAILED  ? "failed"
                       : status == STOPPED ? "stopped"
                                           : "error";
  if (bar_shown) fputs("\r\033[K", stderr);
  fflush(stderr);
  if (settings.json) {
    put_json(result, message);
  } else {
    FILE *out = status == PASSED || status == FAILED ? stdout : stderr;
    fputs(out == stdout ? result : "octab-verify", out);
    put(out, ": ", message, "\n");
    if (out == stdout && *verdict.digest)
      fprintf(out, "table: %s, " U64 " heaps, digest %s\n", verdict.game, verdict.heaps,
              verdict.digest);
    for (const struct Note *n = notes; n; n = n->next) put(out, "note: ", n->words, "\n");
  }
  // Other threads may still be at work, so no exit handlers run.
  _exit((fflush(stdout) || ferror(stdout)) && status == PASSED ? ERROR : (int)status);
}

void add_problem(const char *format, ...) {
  size_t length = strlen(problems);
  if (length > 0 && length + 1 < MESSAGE) problems[length++] = ' ';
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(problems + length, MESSAGE - length, format, arguments);
  va_end(arguments);
}

bool has_problems(void) { return *problems; }

void finish_if_problems(Status status) {
  if (has_problems()) finish(status, "%s", problems);
}

static void ask_to_stop(int number) { stopping = number != 0; }

void prepare_process(void) {
  static const int warnings[] = {SIGTERM, SIGINT, SIGUSR2,   SIGXCPU,
                                 SIGALRM, SIGURG, SIGVTALRM, SIGUSR1};
  struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
  if (signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, NULL);  // nohup is obeyed
  handle_power_failure(&action);
  for (size_t i = 0; i < sizeof warnings / sizeof *warnings; i++)
    sigaction(warnings[i], &action, NULL);
  signal(SIGXFSZ, SIG_IGN);
  signal(SIGPIPE, SIG_IGN);
  for (int file = 0; file <= STDERR_FILENO; file++)
    if (fcntl(file, F_GETFD) < 0 && open("/dev/null", O_RDWR) != file) _exit(ERROR);
  setvbuf(stderr, NULL, _IOLBF, 0);  // so that shards which share a log write whole lines
}

void stop_if_asked(void) {
  if (stopping)
    finish(STOPPED, "Stopped by a signal; %s.",
           settings.receipts ? "the same command goes on from its receipts"
                             : "with --receipts, finished parts would be kept");
}

double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Called by one thread at a time.  A step that ends within a second or two prints nothing.
// The time left assumes the step's pace so far.  So `share` must count only work that this run
// does, and the clock leaves out loading, which the rest of the step will not repeat.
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
  fflush(stderr);
}

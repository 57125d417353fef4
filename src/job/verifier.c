#include "job/verifier.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/durable.h"
#include "base/json.h"
#include "base/linux.h"
#include "base/machine.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "job/verifier_input.h"
#include "results/record_json.h"

enum { MAX_WORDS = 32, MAX_NUMBERS = 8, LONGEST_WAIT_MS = 50, GROUP_SIGNAL_MS = 250 };

/* After a stop, the verifier has this long to write its receipts.  A stop may take 5 s in all. */
static const double GRACE_SECONDS = 2.5;

struct command_line {
  const char *word[MAX_WORDS];
  struct spelled number[MAX_NUMBERS];
  int words, numbers;
};

static void add(struct command_line *line, const char *flag, const char *text) {
  line->word[line->words++] = flag;
  line->word[line->words++] = text;
}

static void add_number(struct command_line *line, const char *flag, uint64_t number) {
  struct spelled *spelled = &line->number[line->numbers++];
  (void)snprintf(spelled->text, sizeof spelled->text, "%" PRIu64, number);
  add(line, flag, spelled->text);
}

static void add_if_known(struct command_line *line, const char *flag, struct maybe number) {
  if (number.known) add_number(line, flag, number.value);
}

bool verifier_find(char program[PATH_MAX], struct failure *failure) {
  return machine_find_beside("octab-verify", program) ||
         fail(failure, STATUS_RESOURCES,
              "the verifier, octab-verify, is missing: it must be in the same folder as octab");
}

static bool await(struct verifier *verifier, pid_t child, struct stop stop, int *status) {
  double kill_at = INFINITY;
  for (int waits = 0;; waits++) {
    pid_t ended = waitpid(child, status, WNOHANG);
    if (ended) return ended == child;
    if (isinf(kill_at) && stop_asked(stop)) {
      (void)kill(child, SIGTERM);
      kill_at = clock_seconds() + GRACE_SECONDS;
    }
    if (clock_seconds() >= kill_at) (void)kill(child, SIGKILL);
    /* Most checks of small tables are over in a few milliseconds. */
    (void)poll(NULL, 0, waits < 4 * LONGEST_WAIT_MS ? 1 + waits / 4 : LONGEST_WAIT_MS);
    uint64_t resident = process_resident(getpid()) + process_peak_resident(child);
    if (resident > verifier->peak) verifier->peak = resident;
  }
}

/* A verdict counts only if the exit status agrees with it. */
static json_t *read_verdict(int status, int output, struct stop stop, struct failure *failure) {
  json_auto_t *verdict = lseek(output, 0, SEEK_SET) == 0 ? json_loadfd(output, 0, NULL) : NULL;
  int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  if ((code == STATUS_DONE && text_is(verdict, "result", "passed")) ||
      (code == STATUS_CHECK_FAILED && text_is(verdict, "result", "failed")))
    return json_incref(verdict);
  /* Slurm signals the processes of a job one by one, so this one may be about to get a signal. */
  if (!stop_asked(stop)) (void)poll(NULL, 0, GROUP_SIGNAL_MS);
  /* The verifier may also be the only one to get a signal, as from a limit on processor time. */
  if (stop_asked(stop) || (code == STATUS_STOPPED && text_is(verdict, "result", "stopped")))
    failure_set(failure, STATUS_STOPPED, "stopped during a check");
  else if (WIFSIGNALED(status))
    failure_set(failure, STATUS_RESOURCES,
                "the verifier, octab-verify, was killed by signal %d (%s)", WTERMSIG(status),
                strsignal(WTERMSIG(status)));
  else
    failure_set(failure, STATUS_RESOURCES,
                "the verifier, octab-verify, ended with status %d and no verdict%s%s", code,
                *get_text(verdict, "message") ? ": " : "", get_text(verdict, "message"));
  return NULL;
}

/* Names something that was asked for and that the verdict does not list as established; or NULL. */
static const char *unexamined(const struct check *asked, const struct summary *summary,
                              const json_t *list, const struct established *known) {
  if (!known->json) return "anything";
  bool periodic = summary && summary->figure[FIGURE_PERIOD].known;
  if (json_array_size(json_object_get(list, "rows")) < asked->published.count)
    return "every published row";
  if (summary && !json_array_size(json_object_get(list, "summary"))) return "the summary";
  if (periodic && (known->period.period != summary->figure[FIGURE_PERIOD].value ||
                   known->period.preperiod != summary->figure[FIGURE_PREPERIOD].value ||
                   (asked->level == LEVEL_FULL && !known->proved)))
    return "the period";
  uint64_t to = asked->to.known ? asked->to.value : asked->heaps;
  if (asked->level == LEVEL_FULL && (known->from > asked->from.value || known->to < to))
    return "every heap";
  return NULL;
}

static bool take_verdict(const json_t *verdict, struct check *check, const struct summary *summary,
                         struct pool *pool, struct failure *failure) {
  struct check asked = *check;
  if (!check_take_verdict(verdict, check, pool, failure)) return false;
  const char *lack = check->passed
                         ? unexamined(&asked, summary, json_object_get(verdict, "established"),
                                      &check->established)
                         : NULL;
  return !lack || fail(failure, STATUS_RESOURCES,
                       "the verifier, octab-verify, does not say that it examined %s", lack);
}

bool verifier_call(struct verifier *verifier, struct check *check, const struct summary *summary,
                   struct pool *pool, struct stop stop, struct failure *failure) {
  char program[PATH_MAX], receipts[PATH_MAX];
  if (!verifier_find(program, failure) || !path_join(receipts, verifier->table, RECEIPTS, failure))
    return false;
  struct verifier_input input;
  bool ready = verifier_input_open(&input, check->published, summary);
  FILE *output = ready ? tmpfile() : NULL;
  struct command_line line = {.word = {program, verifier->table, "--json"}, .words = 3};
  add(&line, "--level", LEVEL_NAMES[check->level]);
  add_number(&line, "--heaps", check->heaps);
  add_if_known(&line, "--from", check->from);
  add_if_known(&line, "--to", check->to);
  add_if_known(&line, "--seed", check->seed);
  add(&line, "--published", check->published.count ? input.catalogue.text : "none");
  if (summary) add(&line, "--summary", input.summary.text);
  add_number(&line, "--threads", verifier->threads);
  add_number(&line, "--memory", verifier->memory);
  add(&line, "--receipts", receipts);

  progress_clear();
  pid_t child = output ? process_start((char *const *)line.word, fileno(output)) : -1;
  json_auto_t *verdict = NULL;
  int status = 0;
  if (child > 0 && await(verifier, child, stop, &status))
    verdict = read_verdict(status, fileno(output), stop, failure);
  else
    failure_set(failure, STATUS_RESOURCES, "cannot run the verifier: %s", strerror(errno));
  verifier_input_close(&input);
  if (output) (void)fclose(output);
  return verdict && take_verdict(verdict, check, summary, pool, failure);
}

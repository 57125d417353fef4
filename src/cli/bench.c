/* Times the kernel on the second half of a table, then the plain method on heaps of that half. */
#include "cli/bench.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/machine.h"
#include "base/quantity.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "game/plain.h"
#include "job/json.h"
#include "kernel/kernel.h"

static const struct usage usage = {
    "[--game GAME --heaps N] [--threads N] [--kernel NAME] [--json]",
    "Times the kernel on a game of each regime, beside the plain rare/common method on one\n"
    "thread, and checks that their values agree.  It takes a minute or two and touches no disk.",
    "octab bench --game 0.6 --heaps 2^22", 0, 0};

static const struct {
  const char *regime, *code;
  unsigned log_heaps;
} regimes[] = {{"tiny", "0.167", 25},    {"settled", "0.161", 24},  {"settled", "0.6", 23},
               {"settled", "0.007", 21}, {"churning", "0.114", 20}, {"churning", "0.606", 20},
               {"dense", "0.06", 19}};

struct trial {
  struct game game;
  struct kernel_settings settings;
  uint16_t *values;
  struct kernel_method method;
  double rate, plain_rate;
  uint64_t compared;
};

static bool time_kernel(struct trial *trial, struct failure *failure) {
  uint64_t heaps = trial->settings.heaps, timed = heaps / 2;
  struct kernel *kernel =
      kernel_create(&trial->game, trial->settings, (struct kernel_past){0}, failure);
  bool done = kernel && kernel_extend(kernel, heaps - timed, (struct stop){0}, failure);
  double start = clock_seconds();
  done = done && kernel_extend(kernel, heaps, (struct stop){0}, failure);
  trial->rate = (double)timed / (clock_seconds() - start);
  if (done) {
    struct source source = kernel_source(kernel);
    trial->method = kernel_method(kernel);
    done = source.read(source.context, 0, heaps, trial->values, failure);
  }
  kernel_free(kernel);
  return done;
}

/* Takes short runs spread over the timed heaps, until a second has passed or all are done. */
static bool time_plain(struct trial *trial, struct failure *failure) {
  enum { RUN = 128, PRIME = 1000003 };
  uint64_t heaps = trial->settings.heaps, runs = heaps / 2 / RUN;
  struct plain plain;
  if (!plain_open(&plain, &trial->game, trial->values, heaps, failure)) return false;
  bool agreed = true;
  double start = clock_seconds();
  for (uint64_t run = 0; agreed && run < runs && (!run || clock_seconds() < start + 1); run++) {
    uint64_t end = heaps - run * PRIME % runs * RUN;
    for (uint64_t heap = end - RUN; agreed && heap < end; heap++, trial->compared++) {
      unsigned value = plain_value(&plain, heap);
      agreed = value == trial->values[heap] ||
               fail(failure, STATUS_CHECK_FAILED,
                    "%s: the kernel gives heap %" PRIu64 " the value %u, the plain method %u",
                    trial->game.name, heap, trial->values[heap], value);
    }
  }
  trial->plain_rate = (double)trial->compared / (clock_seconds() - start);
  plain_close(&plain);
  return agreed;
}

/* Adds the result to `rows`, or prints it if that is NULL. */
static bool measure(const char *regime, const char *code, struct kernel_settings settings,
                    json_t *rows, struct failure *failure) {
  struct trial trial = {.settings = settings};
  if (!game_parse(code, &trial.game, failure)) return false;
  trial.values = malloc(settings.heaps * sizeof *trial.values);
  if (!trial.values) return fail(failure, STATUS_RESOURCES, "out of memory");
  bool done = time_kernel(&trial, failure) && time_plain(&trial, failure);
  free(trial.values);
  if (!done) return false;
  double ratio = trial.rate / trial.plain_rate;
  if (rows)
    return !json_array_append_new(
               rows, json_pack("{ss? ss so so so sf sf sf so}", "regime", regime, "game",
                               trial.game.name, "heaps", count_json(settings.heaps), "rare_rows",
                               count_json(trial.method.rare_rows), "threads",
                               count_json(trial.method.threads), "heaps_per_second", trial.rate,
                               "plain_heaps_per_second", trial.plain_rate, "ratio", ratio,
                               "compared", count_json(trial.compared))) ||
           fail(failure, STATUS_RESOURCES, "out of memory");
  printf("%-9s %-7s %12s %7u %12s %12s %7.1f %12s\n", regime ? regime : "-", trial.game.name,
         count_text(settings.heaps).text, trial.method.threads,
         count_text((uint64_t)trial.rate).text, count_text((uint64_t)trial.plain_rate).text, ratio,
         count_text(trial.compared).text);
  return output_flush(failure);
}

static bool parse_kernel(const char *name, enum instruction_set *isa, struct failure *failure) {
  for (*isa = ISA_AUTO; *isa < ISA_COUNT; ++*isa)
    if (strcasecmp(name, isa_name(*isa)) == 0) {
      if (*isa == ISA_AUTO) *isa = isa_best();
      return isa_supported(*isa) ||
             fail(failure, STATUS_USAGE, "this processor cannot run the %s kernel", isa_name(*isa));
    }
  return fail(failure, STATUS_USAGE, "--kernel is auto, portable, avx2 or avx512, not '%s'", name);
}

bool command_bench(int argc, char **argv, struct failure *failure) {
  const char *code = NULL, *heaps = NULL, *threads = NULL, *isa = "auto", *json = NULL;
  const struct flag flags[] = {{"game", "GAME", "time this game alone", &code},
                               {"heaps", "N", "the size of its table", &heaps},
                               {"threads", "N", "default: all that the process may use", &threads},
                               {"kernel", "NAME", "auto, portable, avx2 or avx512", &isa},
                               {"json", NULL, "print one JSON object", &json},
                               {0}};
  struct operands operands;
  struct game game;
  struct kernel_settings settings = {0};
  uint64_t count = machine_threads();
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure) ||
      !parse_kernel(isa, &settings.isa, failure) ||
      (threads && !flag_count("threads", threads, 1, MAX_THREADS, &count, failure)) ||
      (code && !(game_parse(code, &game, failure) &&
                 flag_count("heaps", heaps, 1024, UINT64_C(1) << 32, &settings.heaps, failure))))
    return false;
  if (heaps && !code) return fail(failure, STATUS_USAGE, "--heaps needs --game");
  settings.threads = (unsigned)count;
  char cpu[128];
  machine_cpu(cpu, sizeof cpu);
  json_t *rows = json ? json_array() : NULL;
  if (json && !rows) return fail(failure, STATUS_RESOURCES, "out of memory");
  if (!json)
    printf("%s, %s kernel\n%-9s %-7s %12s %7s %12s %12s %7s %12s\n", cpu, isa_name(settings.isa),
           "regime", "game", "heaps", "threads", "heaps/s", "plain", "ratio", "agreed on");
  bool done = !code || measure(NULL, code, settings, rows, failure);
  for (size_t i = 0; !code && done && i < sizeof regimes / sizeof *regimes; i++) {
    settings.heaps = UINT64_C(1) << regimes[i].log_heaps;
    done = measure(regimes[i].regime, regimes[i].code, settings, rows, failure);
  }
  done = done && (!json || output_json(json_pack("{ss ss sO}", "cpu", cpu, "kernel",
                                                 isa_name(settings.isa), "games", rows),
                                       failure));
  json_decref(rows);
  return done;
}

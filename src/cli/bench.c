/* Times the kernel on the second half of a table, then the plain method on heaps of that half. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/machine.h"
#include "base/quantity.h"
#include "catalogue/catalogue.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "game/plain.h"
#include "kernel/kernel.h"

static const struct usage usage = {
    "[--game GAME --heaps N | --all [--seconds S]] [--threads N | --cores P]\n    [--kernel NAME] "
    "[--json]",
    "Times the kernel on a game of each regime, beside the plain rare/common method on one\n"
    "thread, and checks that their values agree.  It takes a minute or two and touches no disk.",
    "octab bench --game 0.6 --heaps 2^22", 0, 0};

static const struct {
  const char *regime, *code;
  unsigned log_heaps;
} regimes[] = {{"tiny", "0.167", 25},    {"settled", "0.161", 24},  {"settled", "0.6", 23},
               {"settled", "0.007", 21}, {"churning", "0.114", 20}, {"churning", "0.606", 20},
               {"dense", "0.06", 19}};

/* With `seconds`, the table doubles from the first of these until about so long has passed. */
#define FIRST_SIZE (UINT64_C(1) << 14)
#define LAST_SIZE (UINT64_C(1) << 26)

struct bench {
  struct kernel_settings settings;
  double seconds; /* for each game; 0 to go to settings.heaps */
  bool quiet;     /* nothing is printed until the end */
  json_t *rows;
};

struct trial {
  struct game game;
  uint64_t heaps;
  uint16_t *values;
  struct kernel_method method;
  double rate, plain_rate;
  uint64_t compared;
};

static bool time_kernel(const struct bench *bench, struct trial *trial, struct failure *failure) {
  struct kernel *kernel =
      kernel_create(&trial->game, bench->settings, (struct kernel_past){0}, failure);
  uint64_t heaps = bench->seconds > 0 ? FIRST_SIZE : bench->settings.heaps;
  double begun = clock_seconds();
  bool done = kernel && kernel_extend(kernel, heaps - heaps / 2, (struct stop){0}, failure);
  for (; done; heaps *= 2) {
    double start = kernel_clock(kernel);
    done = kernel_extend(kernel, trial->heaps = heaps, (struct stop){0}, failure);
    trial->rate = floor((double)heaps / 2) / (kernel_clock(kernel) - start);
    if (heaps == bench->settings.heaps || clock_seconds() > begun + bench->seconds / 2) break;
  }
  if (done) {
    struct source source = kernel_source(kernel);
    trial->method = kernel_method(kernel);
    trial->values = malloc(heaps * sizeof *trial->values);
    done = trial->values ? source.read(source.context, 0, heaps, trial->values, failure)
                         : fail(failure, STATUS_RESOURCES, "out of memory");
  }
  kernel_free(kernel);
  return done;
}

/* Takes short runs spread over the timed heaps, until `seconds` have passed or all are done. */
static bool time_plain(struct trial *trial, double seconds, struct failure *failure) {
  enum { RUN = 128, PRIME = 1000003 };
  uint64_t heaps = trial->heaps, runs = heaps / 2 / RUN;
  struct plain plain;
  if (!plain_open(&plain, &trial->game, trial->values, heaps, failure)) return false;
  bool agreed = true;
  double start = clock_seconds();
  for (uint64_t run = 0; agreed && run < runs && (!run || clock_seconds() < start + seconds);
       run++) {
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

static bool measure(struct bench *bench, const char *regime, const char *code,
                    struct failure *failure) {
  struct trial trial = {0};
  bool done = game_parse(code, &trial.game, failure) && time_kernel(bench, &trial, failure) &&
              time_plain(&trial, bench->seconds > 0 ? fmin(bench->seconds / 4, 1) : 1, failure);
  free(trial.values);
  if (!done) return false;
  double ratio = trial.rate / trial.plain_rate;
  json_array_append_new(
      bench->rows,
      json_pack("{ss? ss so ss so so sf sf sf so}", "regime", regime, "game", trial.game.name,
                "heaps", count_json(trial.heaps), "engine", trial.method.engine, "rare_rows",
                count_json(trial.method.rare_rows), "threads", count_json(trial.method.threads),
                bench->settings.predicts ? "predicted_heaps_per_second" : "heaps_per_second",
                trial.rate, "plain_heaps_per_second", trial.plain_rate, "ratio", ratio, "compared",
                count_json(trial.compared)));
  if (bench->quiet) return true;
  printf("%-9s %-9s %12s %7u %12s %12s %7.1f %12s\n", regime ? regime : "-", trial.game.name,
         count_text(trial.heaps).text, trial.method.threads, count_text((uint64_t)trial.rate).text,
         count_text((uint64_t)trial.plain_rate).text, ratio, count_text(trial.compared).text);
  return output_flush(failure);
}

/* Each sequence once, under the first of its names that has figures. */
static bool measure_unsolved(struct bench *bench, struct failure *failure) {
  struct pool pool = {0};
  struct catalogue catalogue;
  bool done = catalogue_load(NULL, &pool, &catalogue, failure);
  for (size_t i = 0; done && i < catalogue.entries; i++) {
    const struct entry *entry = &catalogue.entry[i], *first = catalogue.entry;
    if (!entry_has_figures(entry)) continue;
    while (!entry_has_figures(first) || cousin_key_order(&first->cousin_key, &entry->cousin_key))
      first++;
    struct published_rows rows;
    done = first < entry ||
           (catalogue_rows(&catalogue, &entry->game, true, &rows, failure) &&
            (rows_period(rows).period || measure(bench, NULL, entry->game.name, failure)));
  }
  pool_free(&pool);
  return done;
}

static bool measure_regimes(struct bench *bench, struct failure *failure) {
  for (size_t i = 0; i < sizeof regimes / sizeof *regimes; i++) {
    bench->settings.heaps = UINT64_C(1) << regimes[i].log_heaps;
    if (!measure(bench, regimes[i].regime, regimes[i].code, failure)) return false;
  }
  return true;
}

static bool conclude(const struct bench *bench, const char *cpu, struct failure *failure) {
  size_t games = json_array_size(bench->rows);
  const char *least_game = "";
  double least_ratio = INFINITY, mean = 1;
  for (size_t i = 0; i < games; i++) {
    const json_t *row = json_array_get(bench->rows, i);
    double ratio = json_real_value(json_object_get(row, "ratio"));
    if (ratio < least_ratio) least_game = get_text(row, "game");
    least_ratio = fmin(least_ratio, ratio);
    mean *= pow(ratio, 1 / (double)games);
  }
  if (bench->quiet)
    return output_json(
        json_pack("{ss ss sO sf sf}", "cpu", cpu, "kernel", isa_name(bench->settings.isa), "games",
                  bench->rows, "least_ratio", least_ratio, "geometric_mean", mean),
        failure);
  if (bench->settings.predicts)
    puts("These are predictions, from steps timed on one core.  They leave out memory traffic.");
  if (games > 1)
    printf("%zu games: least ratio %.1f (%s), geometric mean %.1f\n", games, least_ratio,
           least_game, mean);
  return true;
}

bool command_bench(int argc, char **argv, struct failure *failure) {
  const char *code = NULL, *heaps = NULL, *all = NULL, *seconds = NULL, *threads = NULL,
             *cores = NULL, *isa = "auto", *json = NULL;
  const struct flag flags[] = {
      {"game", "GAME", "time this game alone", &code},
      {"heaps", "N", "the size of its table", &heaps},
      {"all", NULL, "time every unsolved game of the catalogue", &all},
      {"seconds", "S", "about how long for each of those; default 2", &seconds},
      {"threads", "N", "default: all that the process may use", &threads},
      {"cores", "P", "predict the speed on so many cores, from steps timed on one", &cores},
      {"kernel", "NAME", "auto, portable, avx2, avx512 or neon", &isa},
      {"json", NULL, "print one JSON object", &json},
      {0}};
  struct operands operands;
  struct game game;
  json_auto_t *rows = json_array();
  struct bench bench = {.settings.heaps = LAST_SIZE, .rows = rows};
  uint64_t count = machine_threads();
  const char *kernels[ISA_COUNT + 1] = {0};
  for (enum instruction_set each = 0; each < ISA_COUNT; each++) kernels[each] = isa_name(each);
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure) ||
      !flag_choice("kernel", isa, kernels, &bench.settings.isa, failure) ||
      (threads && !flag_count("threads", threads, 1, MAX_THREADS, &count, failure)) ||
      (cores && !flag_count("cores", cores, 1, MAX_THREADS, &count, failure)))
    return false;
  if (threads && cores)
    return fail(failure, STATUS_USAGE, "--threads measures and --cores predicts; give one of them");
  if (all && (code || heaps))
    return fail(failure, STATUS_USAGE, "--all chooses its own games and sizes");
  if (heaps && !code) return fail(failure, STATUS_USAGE, "--heaps needs --game");
  if (seconds && !all) return fail(failure, STATUS_USAGE, "--seconds needs --all");
  char *end = NULL;
  if (all) bench.seconds = seconds ? strtod(seconds, &end) : 2;
  if (seconds && (*end || !(bench.seconds > 0 && bench.seconds <= 3600)))
    return fail(failure, STATUS_USAGE, "--seconds is a number above 0 and at most 3600, not '%s'",
                seconds);
  if (code &&
      !(game_parse(code, &game, failure) &&
        flag_count("heaps", heaps, 1024, UINT64_C(1) << 32, &bench.settings.heaps, failure)))
    return false;
  if (bench.settings.isa == ISA_AUTO) bench.settings.isa = isa_best();
  bench.settings.threads = (unsigned)count;
  bench.settings.predicts = cores;
  bench.quiet = json;
  char cpu[128];
  machine_cpu(cpu, sizeof cpu);
  if (!json)
    printf("%s, %s kernel\n%-9s %-9s %12s %7s %12s %12s %7s %12s\n", cpu,
           isa_name(bench.settings.isa), "regime", "game", "heaps", cores ? "cores" : "threads",
           cores ? "predicted/s" : "heaps/s", "plain", "ratio", "agreed on");
  return (code  ? measure(&bench, NULL, code, failure)
          : all ? measure_unsolved(&bench, failure)
                : measure_regimes(&bench, failure)) &&
         conclude(&bench, cpu, failure);
}

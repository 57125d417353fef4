// The command line.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/options.h"
#include "base/threads.h"
#include "base/verdict.h"
#include "base/version.h"
#include "read/flags.h"
#include "read/machine.h"
#include "read/quantity.h"

static const char help[] =
    "Usage: octab-verify TABLE [OPTION]...\n"
    "       octab-verify FILE --game GAME --format " FORMAT_NAMES
    " [OPTION]...\n"
    "Check a table of Grundy values, with none of the engine's code.\n\n"
    "  --level LEVEL     each level includes those before it (default: sample)\n"
    "                      invariants  hashes, stored and published figures, a claimed period\n"
    "                      rare        every new rare heap\n"
    "                      sample      seeded random heaps\n"
    "                      full        every heap\n"
    "  --heaps N         treat the table as its first N heaps\n"
    "  --from A, --to B  recompute only heaps A..B-1\n"
    "  --shard I/N       recompute only part I, counted from 1, of N equal parts\n"
    "  --seed S          seed of the sample (default: a fresh one)\n"
    "  --samples N       size of the sample (default: at most a few seconds' worth)\n"
    "  --receipts DIR    leave receipts in DIR, and go on from those that are there\n"
    "  --cover DIR       ask whether the receipts in DIR cover the table at level full\n"
    "  --compare TABLE   name the first heap at which two tables differ\n"
    "  --published WHAT  auto (the shipped catalogue), none, or a YAML catalogue\n"
    "  --summary FILE    check a summary.json against the table\n"
    "  --threads N       default: the cores that the process may use\n"
    "  --memory SIZE     cap the resident set, as in 32M or 4G (default: 7/8 of what there is)\n"
    "  --json            print the verdict as one JSON object\n"
    "  --help, --version\n\n"
    "Exit status: 0 passed, 1 failed, 2 bad usage, 3 could not check, 75 stopped by a signal.\n\n"
    "Example: octab-verify checkpoints/0.04 --level full --receipts receipts\n";

static uint64_t count(const char *flag, const char *word, uint64_t least, uint64_t most) {
  uint64_t number;
  if (!word) return NONE;
  if (!parse_count(word, &number) || number < least || number > most)
    finish(USAGE, "--%s needs a whole number from " U64 " to " U64 ", not '%s'.", flag, least, most,
           word);
  return number;
}

static bool is_auto(const char *word) { return !word || strcasecmp(word, "auto") == 0; }

// The place of `word` among `names`, or their count.
static unsigned find(const char *word, const char *const *names, unsigned count) {
  unsigned i = 0;
  while (i < count && strcasecmp(word, names[i]) != 0) i++;
  return i;
}

static void parse_shard(const char *word) {
  options.shard = options.shards = 1;
  if (!word) return;
  char *index = text("%s", word), *total = strchr(index, '/');
  if (!total) finish(USAGE, "--shard needs I/N, as in 1/8, not '%s'.", word);
  *total++ = '\0';
  options.shards = count("shard", total, 1, UINT32_MAX);
  options.shard = count("shard", index, 1, options.shards);
  free(index);
}

void parse_options(int argc, char **argv) {
  const char *level = NULL, *heaps = NULL, *from = NULL, *to = NULL, *shard = NULL, *seed = NULL,
             *samples = NULL, *threads = NULL, *memory = NULL, *format = NULL;
  const struct {
    const char *name, **word;
  } words[] = {{"level", &level},
               {"heaps", &heaps},
               {"from", &from},
               {"to", &to},
               {"shard", &shard},
               {"seed", &seed},
               {"samples", &samples},
               {"threads", &threads},
               {"memory", &memory},
               {"game", &options.game},
               {"format", &format},
               {"published", &options.published},
               {"summary", &options.summary},
               {"receipts", &options.receipts},
               {"cover", &options.cover},
               {"compare", &options.compare}};
  enum { WORDS = sizeof words / sizeof *words, FIRST = 256 };
  struct option flags[WORDS + 4] = {
      [WORDS] = {"json", 0, NULL, 'j'}, {"help", 0, NULL, 'h'}, {"version", 0, NULL, 'v'}};
  for (int i = 0; i < WORDS; i++) flags[i] = (struct option){words[i].name, 1, NULL, FIRST + i};

  Machine machine = usable_machine("");
  options = (struct Options){.argv = argv, .published = "auto", .level = SAMPLE};
  const char *bad = NULL, *why = NULL;
  for (int flag; (flag = getopt_long(argc, argv, ":h", flags, NULL)) != -1;) {
    if (flag == 'h' || flag == 'v') {
      if (flag == 'h') fputs(help, stdout);
      if (flag == 'v') printf("octab-verify %s\n", version);
      exit(fflush(stdout) ? ERROR : PASSED);
    } else if (flag == 'j') {
      options.json = true;
    } else if (flag >= FIRST) {
      *words[flag - FIRST].word = optarg;
    } else if (!bad) {  // reported below, once --json has been seen
      bad = argv[optind - 1];
      why = flag == ':' ? "needs a value" : "is not an option";
    }
  }
  if (bad) finish(USAGE, "'%s' %s; see --help.", bad, why);
  if (optind != argc - 1) finish(USAGE, "Name exactly one table; see --help.");
  options.table = argv[optind];

  static const char *const formats[] = {"bfile", "csv", "list", "u16", "u16be"};
  Level named = level ? find(level, level_names, FULL + 1) : SAMPLE;
  if (named > FULL) finish(USAGE, "--level is invariants, rare, sample or full, not '%s'.", level);
  options.level = named;
  options.format = format ? find(format, formats, FORMATS) : FORMATS;
  if (format && options.format == FORMATS)
    finish(USAGE, "--format is one of " FORMAT_NAMES ", not '%s'.", format);
  options.heaps = count("heaps", heaps, 0, MAX_HEAPS);
  options.from = count("from", from, 0, MAX_HEAPS);
  options.to = count("to", to, 0, MAX_HEAPS);
  options.seed = count("seed", seed, 0, INT64_MAX);
  options.samples = count("samples", samples, 1, MAX_HEAPS);
  options.threads = is_auto(threads) ? machine.cores : count("threads", threads, 1, MAX_THREADS);
  parse_shard(shard);
  options.memory = machine.memory / 8 * 7;
  if (!is_auto(memory) && (!parse_size(memory, &options.memory) || options.memory < 16 * MIB))
    finish(USAGE, "--memory needs a size of at least 16M, not '%s'.", memory);
  if (options.compare && (options.cover || options.summary || level || from || to || shard))
    finish(USAGE,
           "--compare goes with none of --cover, --summary, --level, --from, --to, --shard.");
  if (options.cover && level && options.level != FULL)
    finish(USAGE, "--cover counts only receipts of level full.");
}

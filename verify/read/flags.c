#include "read/flags.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/linux.h"
#include "base/memory.h"
#include "base/threads.h"
#include "read/notation.h"

static struct {
  const char *level, *heaps, *from, *to, *shard, *seed, *samples, *threads, *memory, *format;
  const char *first_heap, *shift, *json, *help, *version;
} given;

static const struct Flag {
  const char *name, *takes, **word, *meaning;
} flags[] = {
    {"level", "invariants|rare|sample|full", &given.level, "how much to check [sample]"},
    {"heaps", "N", &given.heaps, "treat the table as its first N heaps"},
    {"from", "A", &given.from, "recompute only heaps from A on"},
    {"to", "B", &given.to, "recompute only heaps below B"},
    {"shard", "I/N", &given.shard, "recompute only part I, counted from 1, of N parts"},
    {"seed", "S", &given.seed, "seed of the sample [a fresh one]"},
    {"samples", "N", &given.samples, "size of the sample [a few seconds' worth]"},
    {"receipts", "DIR", &settings.receipts, "leave receipts in DIR, and go on from those there"},
    {"cover", "DIR", &settings.cover, "ask whether DIR's receipts cover the table at level full"},
    {"compare", "TABLE", &settings.compare, "name the first heap at which two tables differ"},
    {"published", "FILE", &settings.published, "a YAML catalogue, none, or the shipped one [auto]"},
    {"summary", "FILE", &settings.summary, "check a summary.json against the table"},
    {"game", "GAME", &settings.game, "the game of a FILE, or that a TABLE must be of"},
    {"format", FORMAT_NAMES, &given.format, "how a FILE is written"},
    {"first-heap", "N", &given.first_heap, "the number of a FILE's first value"},
    {"shift", "K", &given.shift, "a FILE's number n is heap n + K [0]"},
    {"threads", "N", &given.threads, "threads [the cores that the process may use]"},
    {"memory", "SIZE", &given.memory,
     "cap the resident set, as in 32M or 4G [7/8 of what there is]"},
    {"json", "", &given.json, "print the verdict as one JSON object"},
    {"help", "", &given.help, "show this text"},
    {"version", "", &given.version, "show the version"}};
enum { FLAGS = sizeof flags / sizeof *flags };

static void print_help(void) {
  puts(
      "Usage: octab-verify TABLE [OPTION]...\n"
      "       octab-verify FILE --game GAME --format FORMAT [OPTION]...\n\n"
      "Checks a table of Grundy values, with none of the engine's code.  A TABLE is the folder of\n"
      "a stored table or a certificate.  A FILE is another program's; - is the standard input.\n\n"
      "Each level includes those before it:\n"
      "  invariants  hashes, stored and published figures, a claimed period\n"
      "  rare        every new rare heap\n"
      "  sample      seeded random heaps\n"
      "  full        every heap\n\nFlags:");
  for (const struct Flag *flag = flags; flag < flags + FLAGS; flag++)
    printf("  --%s %-*s  %s\n", flag->name, 14 - (int)strlen(flag->name), flag->takes,
           flag->meaning);
  puts(
      "\nExit status: 0 passed, 1 failed, 2 bad usage, 3 could not check, 75 stopped by a "
      "signal.\n\n"
      "Example: octab-verify checkpoints/0.04 --level full --receipts receipts");
}

static uint64_t count(const char *flag, const char *word, uint64_t least, uint64_t most) {
  uint64_t number;
  if (!word) return NONE;
  if (!parse_count(word, &number) || number < least || number > most)
    finish(USAGE, "--%s needs a whole number from " U64 " to " U64 ", not '%s'.", flag, least, most,
           word);
  return number;
}

static bool is_auto(const char *word) { return !word || strcasecmp(word, "auto") == 0; }

// The place of `word` among `names`.  If it is not there, a refusal lists them.
static unsigned choose(const char *what, const char *word, const char *const *names,
                       unsigned count) {
  for (unsigned i = 0; i < count; i++)
    if (strcasecmp(word, names[i]) == 0) return i;
  const char *listed = names[0];
  for (unsigned i = 1; i + 1 < count; i++) listed = text("%s, %s", listed, names[i]);
  finish(USAGE, "%s is %s or %s, not '%s'.", what, listed, names[count - 1], word);
}

static void parse_shard(const char *word) {
  settings.shard = settings.shards = 1;
  if (!word) return;
  char *index = text("%s", word), *total = strchr(index, '/');
  if (!total) finish(USAGE, "--shard needs I/N, as in 1/8, not '%s'.", word);
  *total++ = '\0';
  settings.shards = count("shard", total, 1, UINT32_MAX);
  settings.shard = count("shard", index, 1, settings.shards);
  release(index);
}

static bool is_file(const char *path) {
  struct stat status;
  return path && (stat(path, &status) != 0 || !S_ISDIR(status.st_mode));
}

static void parse_numbering(void) {
  const char *word = given.shift ? given.shift : "0";
  uint64_t size;
  if (!parse_count(word + (*word == '-' || *word == '+'), &size) || size > MAX_HEAPS)
    finish(USAGE, "--shift needs a whole number from -2^48 to 2^48, not '%s'.", word);
  settings.shift = *word == '-' ? -(int64_t)size : (int64_t)size;
  settings.first_heap = count("first-heap", given.first_heap, 0, MAX_HEAPS);
  settings.renumbered = given.first_heap || given.shift;
  if (settings.renumbered && !is_file(settings.table) && !is_file(settings.compare))
    finish(USAGE, "--first-heap and --shift are for a file of values, not a stored table.");
}

static void read_words(int argc, char **argv) {
  enum { FIRST = 256 };
  struct option known[FLAGS + 1] = {0};
  for (int i = 0; i < FLAGS; i++)
    known[i] = (struct option){flags[i].name, *flags[i].takes != '\0', NULL, FIRST + i};
  const char *bad = NULL, *why = NULL;
  for (int flag; (flag = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
    if (flag == 'h') {
      given.help = "";
    } else if (flag >= FIRST) {
      *flags[flag - FIRST].word = optarg ? optarg : "";
    } else if (!bad) {  // reported below, once --json has been seen
      bad = argv[optind - 1];
      why = flag == ':' ? "needs a value" : "is not an option";
    }
  }
  if (given.help)
    print_help();
  else if (given.version)
    printf("octab-verify %s\n", version);
  if (given.help || given.version) exit(fflush(stdout) ? ERROR : PASSED);
  settings.json = given.json;
  if (bad) finish(USAGE, "'%s' %s; see --help.", bad, why);
  if (optind != argc - 1) finish(USAGE, "Name exactly one table; see --help.");
  settings.table = argv[optind];
}

static void choose_resources(void) {
  const uint64_t untouched = 32 * MIB;  // pages of libraries and stacks, which a ulimit counts too
  uint64_t cores = default_threads(), addresses = NONE;
  uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0) addresses = MIN(addresses, limit.rlim_cur);
  if (getrlimit(RLIMIT_DATA, &limit) == 0) addresses = MIN(addresses, limit.rlim_cur);
  obey_cgroups("", &cores, &memory);
  settings.threads_asked =
      is_auto(given.threads) ? cores : count("threads", given.threads, 1, MAX_THREADS);
  memory = MIN(memory, addresses) / 8 * 7;
  if (!is_auto(given.memory) && (!parse_size(given.memory, &memory) || memory < 16 * MIB))
    finish(USAGE, "--memory needs a size of at least 16M, not '%s'.", given.memory);
  uint64_t allowed = MAX(16 * MIB, minus(addresses, untouched));
  if (memory > allowed && !is_auto(given.memory))
    note("A ulimit leaves only " U64 "M of --memory.", allowed / MIB);
  settings.memory = MIN(memory, allowed);
}

static void read_environment(void) {
  static const char *const methods[] = {"planes", "sieve", "recall"};
  const char *name = getenv("OCTAB_VERIFY_METHOD");
  settings.method = name && *name ? choose("OCTAB_VERIFY_METHOD", name, methods, METHODS) : METHODS;
  name = getenv("OCTAB_VERIFY_VECTORS");
  for (size_t i = 0; usable_vectors(i); i++)
    if (!name || !*name || strcmp(name, usable_vectors(i)->name) == 0)
      settings.vectors = usable_vectors(i);
  if (!settings.vectors)
    finish(USAGE,
           "OCTAB_VERIFY_VECTORS is plain, avx2, avx512, gfni or neon, and one that this processor "
           "has; not '%s'.",
           name);
}

void parse_settings(int argc, char **argv) {
  settings = (struct Settings){.program = argv[0], .published = "auto", .level = SAMPLE};
  read_words(argc, argv);
  static const char *const formats[] = {"bfile", "csv", "list", "u16", "u16be"};
  if (given.level) settings.level = choose("--level", given.level, level_names, FULL + 1);
  settings.format = given.format ? choose("--format", given.format, formats, FORMATS) : FORMATS;
  settings.heaps = count("heaps", given.heaps, 0, MAX_HEAPS);
  settings.from = count("from", given.from, 0, MAX_HEAPS);
  settings.to = count("to", given.to, 0, MAX_HEAPS);
  settings.seed = count("seed", given.seed, 0, INT64_MAX);
  settings.samples = count("samples", given.samples, 1, MAX_HEAPS);
  parse_shard(given.shard);
  parse_numbering();
  choose_resources();
  read_environment();
  bool names_catalogue = !is_auto(settings.published) && strcmp(settings.published, "none") != 0;
  if (settings.compare && (settings.cover || settings.summary || names_catalogue || given.level ||
                           given.from || given.to || given.shard || given.samples))
    finish(USAGE,
           "--compare goes with none of --cover, --summary, --published, --level, --from, --to, "
           "--shard, --samples.");
  if (settings.cover && given.level && settings.level != FULL)
    finish(USAGE, "--cover counts only receipts of level full.");
  if (settings.cover) settings.level = FULL;
  if (given.samples && settings.level < SAMPLE)
    finish(USAGE, "--samples needs --level sample, as level %s draws none.", given.level);
}

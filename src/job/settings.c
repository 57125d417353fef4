#include "job/settings.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/arithmetic.h"
#include "base/machine.h"
#include "base/quantity.h"

enum { LONGEST_FOLDER = 3800 };

/* The verifier needs 32 MiB, and the rest is for the run once it has freed the kernel's memory. */
#define LEAST_MEMORY (UINT64_C(48) << 20)

const char *const KEEP_NAMES[] = {"all", "window", NULL};

const struct setting SETTINGS[SETTING_COUNT] = {
    [SETTING_GAME] = {"game", "GAME", NULL,
                      "a code such as 0.007, a name such as grundy, or S(2,5,7)"},
    [SETTING_HEAPS] = {"heaps", "N", NULL, "the size to reach: 1073741824, 2^30 or 1e9"},
    [SETTING_FROM] = {"from", "DIR", "none",
                      "a certificate, table or results folder to go on from"},
    [SETTING_CHECKPOINTS] = {"checkpoints", "DIR", "checkpoints", "where tables are stored"},
    [SETTING_RESULTS] = {"results", "DIR", "results", "where results are written"},
    [SETTING_CHECKPOINT_EVERY] = {"checkpoint_every", "TIME", "10m", "the time between saves"},
    [SETTING_TIME_LIMIT] = {"time_limit", "TIME", "none", "save and exit 75 after this long"},
    [SETTING_THREADS] = {"threads", "N", "auto", "threads for engine and verifier"},
    [SETTING_MEMORY] = {"memory", "SIZE", "auto", "memory for the two together, such as 512M"},
    [SETTING_KEEP] = {"keep", "all|window", "all", "window drops the table's middle"},
    [SETTING_PUBLISHED] = {"published", "WHAT", "auto",
                           "auto, none, a catalogue's path, or a {row}"},
    [SETTING_VERIFY] = {"verify", "LEVEL", "sample", "none, invariants, rare, sample or full"},
    [SETTING_KERNEL] = {"kernel", "NAME", "auto", "auto, portable, avx2, avx512 or neon"},
    [SETTING_JOBS] = {"jobs", "LIST", NULL, "a list of jobs; the other settings are its defaults"},
    [SETTING_ATLAS] = {"atlas", "PLAN", NULL,
                       "every standard game, in place of a list: {digits: 3}"},
};

static bool parse_choice(const char *text, const char *const *names, unsigned *index,
                         struct failure *failure) {
  char all[80] = "";
  for (*index = 0; names[*index]; ++*index) {
    if (strcasecmp(text, names[*index]) == 0) return true;
    size_t used = strlen(all);
    (void)snprintf(all + used, sizeof all - used, "%s%s", used ? ", " : "", names[*index]);
  }
  return fail(failure, STATUS_USAGE, "'%.60s' is not one of %s", text, all);
}

static bool parse_time(const char *text, double *seconds, struct failure *failure) {
  if (!duration_parse(text, seconds, failure)) return false;
  return *seconds > 0 || fail(failure, STATUS_USAGE, "must be more than 0 s, not %.60s", text);
}

static bool parse_folder(const char *text, const char **path, struct failure *failure) {
  *path = text;
  return (*text && strlen(text) <= LONGEST_FOLDER) ||
         fail(failure, STATUS_USAGE, "a folder's name must have 1 to %d bytes", LONGEST_FOLDER);
}

static bool parse_threads(const char *text, unsigned *threads, struct failure *failure) {
  uint64_t count = 0;
  if (strcasecmp(text, "auto") == 0)
    count = machine_threads();
  else if (!count_within(text, 1, MAX_THREADS, &count, failure))
    return false;
  *threads = (unsigned)count;
  return true;
}

/* `auto` leaves an eighth of the memory for the system, and for files on their way to disk.  It
 * leaves half of the address space, as stacks and libraries map much that they never touch. */
static bool parse_memory(const char *text, uint64_t *bytes, struct failure *failure) {
  if (strcasecmp(text, "auto") == 0)
    *bytes = most(LEAST_MEMORY, least(machine_memory() / 8 * 7, machine_address_space() / 2));
  else if (!size_parse(text, bytes, failure))
    return false;
  return *bytes >= LEAST_MEMORY ||
         fail(failure, STATUS_USAGE, "must be at least %s, not %s; write a size such as 512M",
              size_text(LEAST_MEMORY).text, size_text(*bytes).text);
}

static bool parse_kernel(const char *text, enum instruction_set *kernel, struct failure *failure) {
  const char *names[ISA_COUNT + 1] = {0};
  for (enum instruction_set isa = 0; isa < ISA_COUNT; isa++) names[isa] = isa_name(isa);
  return parse_choice(text, names, kernel, failure);
}

bool setting_apply(enum setting_index setting, const char *text, struct job *job,
                   struct failure *failure) {
  bool none = strcasecmp(text, "none") == 0;
  switch (setting) {
  case SETTING_GAME:
    return game_parse(text, &job->game, failure);
  case SETTING_HEAPS:
    return count_within(text, 1, STORE_MAX_HEAPS, &job->heaps, failure);
  case SETTING_FROM:
    return none || parse_folder(text, &job->from, failure);
  case SETTING_CHECKPOINTS:
    return parse_folder(text, &job->checkpoints, failure);
  case SETTING_RESULTS:
    return parse_folder(text, &job->results, failure);
  case SETTING_CHECKPOINT_EVERY:
    return parse_time(text, &job->checkpoint_every, failure);
  case SETTING_TIME_LIMIT: /* "unlimited" is Slurm's word */
    return none || !strcasecmp(text, "unlimited") || parse_time(text, &job->time_limit, failure);
  case SETTING_THREADS:
    return parse_threads(text, &job->threads, failure);
  case SETTING_MEMORY:
    return parse_memory(text, &job->memory, failure);
  case SETTING_KEEP:
    return parse_choice(text, KEEP_NAMES, &job->keep, failure);
  case SETTING_VERIFY:
    return parse_choice(text, LEVEL_NAMES, &job->verify, failure);
  case SETTING_KERNEL:
    return parse_kernel(text, &job->kernel, failure);
  default:
    return true;
  }
}

// Receipts: one small JSON file for each range checked.  A receipt names the digest of the heaps up
// to its range's end, which are all that the check read, so it stays valid as the table grows.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/options.h"
#include "base/verdict.h"
#include "base/version.h"
#include "claims/receipts.h"
#include "read/digest.h"
#include "read/input.h"

typedef struct {
  Range range;
  bool passed;
} Receipt;

static Receipt *receipts;
static size_t receipt_count;

// What makes a heap rare.  A receipt of level `rare` holds only for the class it names.
static json_t *class_of(const Facts *facts) {
  return json_sprintf("%s 0x%x", class_name(facts->class), facts->class.mask);
}

void write_receipt(const Facts *facts, Level level, Range range, bool passed) {
  static struct {
    char *path;
    Level level;
    uint64_t from;
  } last;
  char digest[HEX];
  if (!options.receipts || range.from == range.to || !table_digest(facts->table, range.to, digest))
    return;
  json_t *receipt = json_pack("{ss sI sI ss ss ss ss ss}", "game", facts->game->name, "from",
                              (json_int_t)range.from, "to", (json_int_t)range.to, "digest", digest,
                              "level", level_names[level], "version", version, "commit", commit,
                              "result", passed ? "passed" : "failed");
  if (level == RARE) json_object_set_new(receipt, "class", class_of(facts));
  if (level == SAMPLE) json_object_set_new(receipt, "seed", json_integer((json_int_t)verdict.seed));
  char *path = text("%s/%s-%s-%015" PRIu64 "-%015" PRIu64 ".json", options.receipts,
                    facts->game->name, level_names[level], range.from, range.to);
  char *temporary = text("%s.XXXXXX", path);
  mode_t mask = umask(0);
  umask(mask);
  int file = mkstemp(temporary);
  if (file < 0 || fchmod(file, 0666 & ~mask) || json_dumpfd(receipt, file, JSON_INDENT(2)) ||
      write(file, "\n", 1) != 1 || fsync(file) || close(file) || rename(temporary, path)) {
    const char *cause = strerror(errno);
    unlink(temporary);
    if (passed) finish(ERROR, "Cannot write the receipt %s: %s.", path, cause);
    note("Cannot write the receipt %s: %s.", path, cause);
  }
  // A range that has grown replaces its own earlier receipt.
  if (passed && last.path && last.level == level && last.from == range.from &&
      strcmp(last.path, path) != 0)
    unlink(last.path);
  free(last.path);
  last.path = path, last.level = level, last.from = range.from;
  free(temporary);
  json_decref(receipt);
}

// Makes the folder before any work is done, so that a bad one costs nothing.
void prepare_receipts(void) {
  char *path = text("%s/", options.receipts);
  for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    if (mkdir(path, 0777) != 0 && errno != EEXIST) break;
  }
  if (access(path, W_OK) != 0)
    finish(ERROR, "Cannot write receipts in %s: %s.", options.receipts, strerror(errno));
  free(path);
}

// Adds a receipt to the list if it speaks for this table at `level`.  Else may say why not.
static const char *read_receipt(const Facts *facts, json_t *json, Level level) {
  const char *game, *digest, *checked, *result;
  json_int_t from, to;
  char own[HEX];
  if (json_unpack(json, "{ss sI sI ss ss ss}", "game", &game, "from", &from, "to", &to, "digest",
                  &digest, "level", &checked, "result", &result) != 0 ||
      from < 0 || to < from)
    return "is not a receipt";
  if (strcmp(game, facts->game->name) != 0) return "is of another game";
  bool passed = strcmp(result, "passed") == 0;
  json_t *class = class_of(facts);
  bool fits = strcmp(checked, "full") == 0 || (level == RARE && strcmp(checked, "rare") == 0 &&
                                               json_equal(json_object_get(json, "class"), class));
  json_decref(class);
  if (passed && !fits) return NULL;
  if (!table_digest(facts->table, (uint64_t)to, own)) return "ends at heaps that the table lacks";
  if (strcmp(digest, own) != 0) return "has a foreign digest";
  receipts[receipt_count++] = (Receipt){{(uint64_t)from, (uint64_t)to}, passed};
  return NULL;
}

// NULL if it is no JSON, or has gone: a check that is running replaces its receipt as it grows.
static json_t *load_receipt(const char *path) {
  static char bytes[1 << 16];
  struct stat status;
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0 && errno == ENOENT) return NULL;
  if (file < 0 || fstat(file, &status) != 0)
    finish(ERROR, "Cannot read %s: %s.", path, strerror(errno));
  size_t size = S_ISREG(status.st_mode) ? read_input(file, path, bytes, sizeof bytes) : 0;
  close(file);
  return json_loadb(bytes, size, JSON_REJECT_DUPLICATES, NULL);
}

static int is_json(const struct dirent *entry) {
  const char *dot = strrchr(entry->d_name, '.');
  return dot && strcmp(dot, ".json") == 0;
}

static int by_start(const void *a, const void *b) {
  uint64_t x = ((const Receipt *)a)->range.from, y = ((const Receipt *)b)->range.from;
  return (x > y) - (x < y);
}

void read_receipts(const Facts *facts, const char *folder, Level level) {
  struct dirent **names;
  int count = scandir(folder, &names, is_json, alphasort);
  if (count < 0) finish(ERROR, "Cannot read the receipts in %s: %s.", folder, strerror(errno));
  receipts = allocate((size_t)count, sizeof *receipts);
  for (int i = 0; i < count; i++) {
    stop_if_asked();
    char *path = text("%s/%s", folder, names[i]->d_name);
    json_t *json = load_receipt(path);
    const char *problem = read_receipt(facts, json, level);
    if (problem && options.cover) note("%s %s, and was not counted.", path, problem);
    json_decref(json);
    free(path);
    free(names[i]);
  }
  free(names);
  qsort(receipts, receipt_count, sizeof *receipts, by_start);
}

// The first part of `range` that the receipts do not cover; empty, at range.to, if there is none.
// A heap that any receipt says has failed counts as not covered.
Range next_gap(Range range) {
  Range gap = range;
  for (const Receipt *r = receipts; r < receipts + receipt_count; r++) {
    if (!r->passed) continue;
    if (r->range.from > gap.from) {
      gap.to = MIN(range.to, r->range.from);
      break;
    }
    gap.from = MIN(range.to, MAX(gap.from, r->range.to));
  }
  for (const Receipt *r = receipts; r < receipts + receipt_count; r++)
    if (!r->passed && r->range.from >= range.from && r->range.from < gap.from)
      return (Range){r->range.from, r->range.from + 1};
  return gap;
}

void check_cover(const Facts *facts) {
  read_receipts(facts, options.cover, FULL);
  for (const Receipt *r = receipts; r < receipts + receipt_count; r++)
    if (!r->passed && r->range.from < verdict.to) {
      verdict.heap = r->range.from;
      finish(FAILED, "A receipt says that heap " U64 " of this table is wrong.", verdict.heap);
    }
  Range first = next_gap((Range){verdict.from, verdict.to});
  if (first.from == first.to)
    finish(PASSED, "Receipts of level full cover all " U64 " heaps from heap " U64 " on.",
           verdict.to - verdict.from, verdict.from);
  for (Range gap = first; gap = next_gap((Range){gap.to, verdict.to}), gap.from < gap.to;)
    note("There is also a gap at heaps " U64 ".." U64 ".", gap.from, gap.to - 1);
  finish(FAILED, "The receipts leave a gap: none of level full covers heaps " U64 ".." U64 ".",
         first.from, first.to - 1);
}

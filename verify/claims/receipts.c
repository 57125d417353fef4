// Receipts: one small JSON file for each range checked.  A receipt names the digest of the heaps up
// to its range's end, which are all that the check read, so it stays valid as the table grows.
#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/options.h"
#include "base/verdict.h"
#include "base/version.h"
#include "claims/digest.h"
#include "claims/receipts.h"
#include "read/input.h"
#include "read/legs.h"

typedef struct {
  Range range;
  bool passed;
  uint64_t depth;
} Receipt;

static Receipt none, *receipts = &none;
static size_t receipt_count;
static Receipt required;

void require_depth(Range range, uint64_t depth) { required = (Receipt){range, true, depth}; }

// What makes a heap rare.  A receipt that names a class holds only for that class.
static json_t *class_of(const Facts *facts, bool of_legs) {
  Class class = of_legs ? facts->table->class : facts->class;
  return json_sprintf("%s 0x%x", class_name(class), class.mask);
}

// Names all that a check of heaps up to `to` read: the values, and the waypoints if there are any.
// Dropped values have a hash only as whole segments.  A certificate is named whole.
static bool identify(const Table *table, uint64_t to, char *digest, char *waypoints) {
  const Manifest *m = &table->manifest;
  uint8_t hash[HASH];
  *waypoints = '\0';
  if (to > m->heaps) return false;
  if (m->certificate) return show_hash(m->closing_hash, waypoints), show_hash(m->digest, digest);
  if (hash_waypoints(table, to, hash)) show_hash(hash, waypoints);
  return table_digest(
      table, is_dropped(table, to - 1, to) ? (to + SEGMENT - 1) / SEGMENT * SEGMENT : to, digest);
}

// Writes a file whole or not at all.  Returns NULL, or the cause.
static const char *save(const char *path, const void *bytes, size_t size) {
  char *temporary = text("%s.XXXXXX", path);
  mode_t mask = umask(0);
  umask(mask);
  const char *cause = NULL;
  int file = mkstemp(temporary);
  errno = file < 0 ? errno : ENOSPC;  // which is what a short write means
  if (file < 0 || fchmod(file, 0666 & ~mask) || write(file, bytes, size) != (ssize_t)size ||
      fsync(file) || close(file) || rename(temporary, path)) {
    cause = strerror(errno);
    unlink(temporary);
  }
  release(temporary);
  return cause;
}

// A leg's value hashes are filed under their own hash, so they need no trust.
static char *leg_path(const char *folder, const Leg *leg) {
  char hex[HEX];
  return text("%s/%s.hashes", folder, show_hash(leg->end->leg_hash, hex));
}

static void save_legs(const Table *table, Range range) {
  for (const Leg *leg = table->leg; leg < table->leg + table->legs; leg++) {
    if (!leg->hashed || leg->from < range.from || leg->to > range.to) continue;
    char *path = leg_path(options.receipts, leg);
    const char *cause = access(path, F_OK) == 0
                            ? NULL
                            : save(path, leg->hashes, (leg->to - leg->from) / SEGMENT * HASH);
    if (cause) finish(ERROR, "Cannot write %s: %s.", path, cause);
    release(path);
  }
}

void recall_legs(const Facts *facts) {
  const Table *table = facts->table;
  if (!table->manifest.certificate || verdict.from > 0) return;
  for (Leg *leg = table->leg; leg < table->leg + table->legs && leg->from < verdict.to; leg++) {
    if (leg->hashed || !leg->end) continue;
    char *path = leg_path(options.cover ? options.cover : options.receipts, leg);
    uint64_t size, wanted = (leg->to - leg->from) / SEGMENT * HASH;
    int file = open_file(path);
    uint8_t *hashes = read_file(file, wanted, &size);
    if (!hashes || size != wanted || !accept_hashes(leg, hashes)) release(hashes);
    if (file >= 0) close(file);
    release(path);
  }
}

void write_receipt(const Facts *facts, Level level, Range range, bool passed) {
  static struct {
    char *path;
    Level level;
    uint64_t from;
  } last;
  const Table *table = facts->table;
  char digest[HEX], waypoints[HEX];
  if (!options.receipts || range.from == range.to || !identify(table, range.to, digest, waypoints))
    return;
  if (passed && level == FULL && table->manifest.certificate) save_legs(table, range);
  json_t *receipt = json_pack("{ss sI sI ss ss ss ss ss}", "game", facts->game->name, "from",
                              (json_int_t)range.from, "to", (json_int_t)range.to, "digest", digest,
                              "level", level_names[level], "version", version, "commit", commit,
                              "result", passed ? "passed" : "failed");
  bool of_legs = level == FULL && table->legs && range.to > table->leg->from;
  if (*waypoints) json_object_set_new(receipt, "waypoints", json_string(waypoints));
  if (level == RARE || of_legs) json_object_set_new(receipt, "class", class_of(facts, of_legs));
  if (level == SAMPLE) json_object_set_new(receipt, "seed", json_integer((json_int_t)verdict.seed));
  if (level == FULL && verdict.depth != NONE)
    json_object_set_new(receipt, "depth", json_integer((json_int_t)verdict.depth));
  char *path = text("%s/%s-%s-%015" PRIu64 "-%015" PRIu64 ".json", options.receipts,
                    facts->game->name, level_names[level], range.from, range.to);
  char bytes[1024];
  size_t size = json_dumpb(receipt, bytes, sizeof bytes - 1, JSON_INDENT(2));
  bytes[size] = '\n';
  const char *cause = save(path, bytes, size + 1);
  if (cause && passed) finish(ERROR, "Cannot write the receipt %s: %s.", path, cause);
  if (cause) note("Cannot write the receipt %s: %s.", path, cause);
  // A range that has grown replaces its own earlier receipt.
  if (passed && last.path && last.level == level && last.from == range.from &&
      strcmp(last.path, path) != 0)
    unlink(last.path);
  release(last.path);
  last.path = path, last.level = level, last.from = range.from;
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
  release(path);
}

// Adds a receipt to the list if it speaks for this table at `level`.  Else may say why not.
static const char *read_receipt(const Facts *facts, json_t *json, Level level) {
  const char *game, *digest, *checked, *result, *waypoints = "";
  json_int_t from, to, depth = -1;
  json_t *class = NULL;
  char own_digest[HEX], own_waypoints[HEX];
  if (json_unpack(json, "{ss sI sI ss ss ss s?s s?o s?I}", "game", &game, "from", &from, "to", &to,
                  "digest", &digest, "level", &checked, "result", &result, "waypoints", &waypoints,
                  "class", &class, "depth", &depth) != 0 ||
      from < 0 || to < from)
    return "is not a receipt";
  if (strcmp(game, facts->game->name) != 0) return "is of another game";
  bool passed = strcmp(result, "passed") == 0, full = strcmp(checked, "full") == 0;
  if (passed && !full && (level != RARE || strcmp(checked, "rare") != 0)) return NULL;
  json_t *own_class = class_of(facts, full);
  bool fits = !passed || (full && !class) || json_equal(class, own_class);
  json_decref(own_class);
  if (!identify(facts->table, (uint64_t)to, own_digest, own_waypoints))
    return "ends at heaps that the table lacks";
  if (strcmp(digest, own_digest) != 0) return "has a foreign digest";
  if (strcmp(waypoints, own_waypoints) != 0) return "is of other waypoints";
  if (!fits) return "is of another class";
  if (passed && level == FULL && (uint64_t)from < required.range.to &&
      (uint64_t)to > required.range.from && (uint64_t)depth > required.depth)
    return "does not show the depth that the period needs";
  receipts[receipt_count++] =
      (Receipt){{(uint64_t)from, (uint64_t)to}, passed, depth < 0 ? NONE : (uint64_t)depth};
  return NULL;
}

// NULL if it is no JSON, or has gone: a check that is running replaces its receipt as it grows.
static json_t *load_receipt(const char *path) {
  static char bytes[1 << 16];
  struct stat status;
  int file = open_file(path);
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
  uint64_t listed = 0;  // what scandir() has allocated
  for (int i = 0; i < count; i++) listed += 64 + strlen(names[i]->d_name);
  charge_or_finish(listed);
  if (receipts != &none) release(receipts);
  receipt_count = 0;
  receipts = allocate((size_t)count, sizeof *receipts);
  for (int i = 0; i < count; i++) {
    stop_if_asked();
    char *path = text("%s/%s", folder, names[i]->d_name);
    json_t *json = load_receipt(path);
    const char *problem = read_receipt(facts, json, level);
    if (problem && options.cover) note("%s %s, and was not counted.", path, problem);
    json_decref(json);
    release(path);
    free(names[i]);
  }
  free(names);
  refund(listed);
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

uint64_t receipts_depth(Range range) {
  uint64_t depth = 0;
  for (const Receipt *r = receipts; r < receipts + receipt_count; r++)
    if (r->passed && r->range.from < range.to && r->range.to > range.from)
      depth = MAX(depth, r->depth);
  return depth;
}

void check_cover(const Facts *facts) {
  read_receipts(facts, options.cover, FULL);
  for (const Receipt *r = receipts; r < receipts + receipt_count; r++)
    if (!r->passed && r->range.from < verdict.to) {
      verdict.heap = r->range.from;
      finish(FAILED, "A receipt says that heap " U64 " of this table is wrong.", verdict.heap);
    }
  Range first = next_gap((Range){verdict.from, verdict.to});
  if (first.from == first.to) return;
  for (Range gap = first; gap = next_gap((Range){gap.to, verdict.to}), gap.from < gap.to;)
    note("There is also a gap at heaps " U64 ".." U64 ".", gap.from, gap.to - 1);
  finish(FAILED, "The receipts leave a gap: none of level full covers heaps " U64 ".." U64 ".",
         first.from, first.to - 1);
}

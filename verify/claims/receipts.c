// A receipt counts only where the check that it records would be made again in just the same way.
// So it names, by SHA-256, all that the check read, and gives the depths that the heaps were held
// to.  It names nothing past its range, so that it stays valid as the table grows.
#include "claims/receipts.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "claims/digest.h"
#include "claims/established.h"
#include "claims/sha256.h"
#include "read/legs.h"
#include "read/resident.h"

typedef struct {
  Range range;
  bool passed;
  uint64_t depth, deepest;  // a bound on the depth of its heaps, and a heap that has it; or NONE
} Receipt;

static Receipt *receipts;
static size_t receipt_count;

static const char unhashed[] = "is from an older verifier";
static const char lost_leg[] = "has a leg whose .hashes file is missing or damaged";
static const char *older = "";  // a sentence on receipts with no SHA-256, if any were found

static const char *folder(void) { return settings.cover ? settings.cover : settings.receipts; }

// The digest that a receipt gives.  Nothing rests on it, so it is not worth a replay: among dropped
// heaps it is that of whole segments, and with unlisted hashes it is the manifest's.
static char *digest_up_to(const Table *table, uint64_t to, char *hex) {
  if (table->manifest.unlisted.to) return show_hash(table->manifest.digest, hex);
  table_digest(table, is_dropped(table, to - 1, to) ? segments_of(to) * SEGMENT : to, hex);
  return hex;
}

static json_t *class_json(Class class) {
  return json_sprintf("%s 0x%x", class_name(class), class.mask);
}

// `hashes` is a JSON object that has a SHA-256 for each of some heaps.
static void put_hash(json_t *hashes, uint64_t heap, Sha256 hash) {
  char key[24];
  snprintf(key, sizeof key, U64, heap);
  json_object_set_new(hashes, key, json_string(hash.hex));
}

static bool names_hash(const json_t *hashes, uint64_t heap, Sha256 hash) {
  char key[24];
  snprintf(key, sizeof key, U64, heap);
  const char *given = json_string_value(json_object_get(hashes, key));
  return given && strcmp(given, hash.hex) == 0;
}

// The first heap of the segments that follow the dropped ones.  They are named one by one, as a
// window will drop them in turn.
static uint64_t first_kept(const Table *table) {
  return table->legs ? table->manifest.dropped_to : NONE;
}

// The digest is made of the unlisted hashes too.  So those that a replay gave are saved beside the
// receipt in which their leg ends, which names them.
static bool saves_hashes(const Leg *leg, Range range) {
  return leg->unlisted && range.from < leg->to && leg->to <= range.to;
}

static uint64_t hashes_size(const Leg *leg) { return (leg->to - leg->from) / SEGMENT * HASH; }

static char *hashes_path(const Leg *leg) {
  char hex[HEX];
  return text("%s/%s.hashes", folder(), show_hash(leg->end->leg_hash, hex));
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

static json_t *save_hashes(const Table *table, Range range) {
  json_t *named = json_object();
  for (Leg *leg = table->leg; leg < table->leg + table->legs; leg++) {
    if (!saves_hashes(leg, range)) continue;
    char *path = hashes_path(leg);
    const uint8_t *hashes = value_hash(table, leg->from / SEGMENT);
    const char *cause = leg->saved ? NULL : save(path, hashes, hashes_size(leg));
    if (cause) finish(ERROR, "Cannot write %s: %s.", path, cause);
    release(path);
    leg->saved = true;
    put_hash(named, leg->from, sha256_of_bytes(hashes, hashes_size(leg)));
  }
  return named;
}

// Gives a leg the hashes that were saved for it, if they are the ones that a receipt names.
static bool load_hashes(const Table *table, Leg *leg, const json_t *named) {
  uint64_t size, wanted = hashes_size(leg);
  if (leg->hashed)
    return names_hash(named, leg->from,
                      sha256_of_bytes(value_hash(table, leg->from / SEGMENT), wanted));
  char *path = hashes_path(leg);
  uint8_t *hashes = read_file(path, wanted, &size);
  if (!hashes && errno != ENOENT && errno != EFBIG) cannot_read(path);
  bool right =
      hashes && size == wanted && names_hash(named, leg->from, sha256_of_bytes(hashes, size));
  for (uint64_t i = 0; right && i < size / HASH; i++)
    right = accept_segment(table, leg->from / SEGMENT + i, hashes + i * HASH);
  release(hashes);
  release(path);
  return right;
}

static void set_unless_empty(json_t *receipt, const char *key, json_t *value) {
  if (json_object_size(value) + json_array_size(value)) json_object_set(receipt, key, value);
  json_decref(value);
}

static json_t *new_receipt(const Facts *facts, Level level, Range range, bool passed,
                           const Depth *depth) {
  const Table *table = facts->table;
  char digest[HEX];
  json_t *receipt =
      json_pack("{ss so so ss ss ss ss ss}", "game", facts->game->name, "from",
                count_json(range.from), "to", count_json(range.to), "digest",
                digest_up_to(table, range.to, digest), "level", level_names[level], "version",
                version, "commit", commit, "result", passed ? "passed" : "failed");
  if (level == SAMPLE) json_object_set_new(receipt, "seed", count_json(verdict.seed));
  if (level == SAMPLE && passed) return receipt;  // which vouches for no heap
  json_object_set_new(receipt, "sha256", json_string(sha256_of_table(table, range.to).hex));
  json_t *kept = json_object();
  for (uint64_t heap = first_kept(table); heap < range.to; heap += SEGMENT)
    put_hash(kept, heap, sha256_of_segment(table, heap / SEGMENT, range.to));
  set_unless_empty(receipt, "kept", kept);
  if (level == RARE) json_object_set_new(receipt, "class", class_json(facts->class));
  if (level != FULL || !passed) return receipt;
  set_unless_empty(receipt, "legs", save_hashes(table, range));
  json_object_set_new(receipt, "depth", json_integer((json_int_t)depth->reached));
  if (depth->deepest < range.to)
    json_object_set_new(receipt, "deepest", count_json(depth->deepest));
  json_t *bounds = json_array();
  for (const Bound *b = depth->bound; b < depth->bound + BOUNDS; b++)
    if (b->heaps.from < b->heaps.to)
      json_array_append_new(bounds,
                            json_pack("{sI sI sI}", "from", (json_int_t)b->heaps.from, "to",
                                      (json_int_t)b->heaps.to, "depth", (json_int_t)b->depth));
  set_unless_empty(receipt, "bounds", bounds);
  return receipt;
}

void write_receipt(const Facts *facts, Level level, Range range, bool passed, const Depth *depth) {
  static struct {
    char *path;
    Level level;
    uint64_t from;
  } last;
  if (!settings.receipts || range.from == range.to) return;
  json_t *receipt = new_receipt(facts, level, range, passed, depth);
  char *path = text("%s/%s-%s-%015" PRIu64 "-%015" PRIu64 ".json", settings.receipts,
                    facts->game->name, level_names[level], range.from, range.to);
  char *bytes = json_dumps(receipt, JSON_INDENT(2));
  size_t size = strlen(bytes);
  bytes[size] = '\n';
  const char *cause = save(path, bytes, size + 1);
  if (cause && passed) finish(ERROR, "Cannot write the receipt %s: %s.", path, cause);
  if (cause) note("Cannot write the receipt %s: %s.", path, cause);
  // A range that has grown replaces its own earlier receipt.
  if (passed && last.path && last.level == level && last.from == range.from &&
      strcmp(last.path, path) != 0)
    unlink(last.path);
  release(last.path), release(bytes);
  last.path = path, last.level = level, last.from = range.from;
  json_decref(receipt);
}

void prepare_receipts(void) {
  char *path = text("%s/", settings.receipts);
  for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    if (mkdir(path, 0777) != 0 && errno != EEXIST) break;
  }
  if (access(path, W_OK) != 0)
    finish(ERROR, "Cannot write receipts in %s: %s.", settings.receipts, strerror(errno));
  release(path);
}

// Whether the receipt's heaps were measured to be within a bound, or held to one as strict.
static bool shows_depth(Range checked, uint64_t measured, const json_t *bounds, Bound wanted) {
  Range both = overlap(checked, wanted.heaps);
  bool shown = both.from >= both.to || measured <= wanted.depth;
  for (size_t i = 0; i < json_array_size(bounds) && !shown; i++) {
    json_int_t from, to, depth;
    shown = json_unpack(json_array_get(bounds, i), "{sI sI sI}", "from", &from, "to", &to, "depth",
                        &depth) == 0 &&
            (uint64_t)from <= both.from && (uint64_t)to >= both.to &&
            (uint64_t)depth <= wanted.depth;
  }
  return shown;
}

// NULL if a receipt of heaps below `to` has the SHA-256 hashes of this table; else why not.
static const char *check_hashes(const Table *table, const json_t *json, uint64_t to,
                                const char *digest) {
  const char *sha256 = json_string_value(json_object_get(json, "sha256"));
  char own[HEX];
  if (!sha256) return unhashed;
  if (to > table->manifest.heaps) return "ends at heaps that the table lacks";
  sha256_prepare(table, to);
  bool same = strcmp(sha256, sha256_of_table(table, to).hex) == 0;
  for (uint64_t heap = first_kept(table); same && heap < to; heap += SEGMENT)
    same = names_hash(json_object_get(json, "kept"), heap,
                      sha256_of_segment(table, heap / SEGMENT, to));
  return same                                           ? NULL
         : strcmp(digest, digest_up_to(table, to, own)) ? "has a foreign digest"
                                                        : "is of other waypoints, counts or values";
}

// Keeps them in the order of their first heaps.
static void add_receipt(Receipt receipt) {
  if (receipt.range.from >= receipt.range.to) return;
  receipts = grow(receipts, receipt_count, sizeof *receipts);
  size_t i = receipt_count++;
  for (; i > 0 && receipts[i - 1].range.from > receipt.range.from; i--)
    receipts[i] = receipts[i - 1];
  receipts[i] = receipt;
}

void enter_depth(Range range, const Depth *depth) {
  for (size_t i = 0; i < receipt_count; i++) {
    Receipt *r = &receipts[i];
    if (r->passed && r->range.to == range.from && r->depth == depth->reached &&
        r->deepest == depth->deepest) {
      r->range.to = range.to;
      return;
    }
  }
  add_receipt((Receipt){range, true, depth->reached, depth->deepest});
}

// Counts a receipt of level full, but for the legs whose saved hashes are lost.
static const char *count_legs(const Table *table, Receipt receipt, const json_t *named,
                              Range asked) {
  const char *problem = NULL;
  for (Leg *leg = table->leg; leg < table->leg + table->legs; leg++) {
    if (!saves_hashes(leg, receipt.range) || !saves_hashes(leg, asked) ||
        load_hashes(table, leg, named))
      continue;
    add_receipt((Receipt){{receipt.range.from, leg->from}, true, receipt.depth, receipt.deepest});
    receipt.range.from = leg->to;
    problem = lost_leg;
  }
  add_receipt(receipt);
  return problem;
}

// Counts a receipt if it covers any of `asked` at `level`.  Returns what is wrong with it, or NULL.
static const char *read_receipt(const Facts *facts, json_t *json, Level level, Range asked,
                                const Depth *claimed) {
  const Table *table = facts->table;
  const char *game, *digest, *checked, *result;
  json_int_t from, to, depth = -1, deepest = -1;
  if (json_unpack(json, "{ss sI sI ss ss ss s?I s?I}", "game", &game, "from", &from, "to", &to,
                  "digest", &digest, "level", &checked, "result", &result, "depth", &depth,
                  "deepest", &deepest) != 0 ||
      from < 0 || to <= from)
    return "is not a receipt";
  if (strcmp(game, facts->game->name) != 0) return "is of another game";
  Receipt receipt = {{(uint64_t)from, (uint64_t)to},
                     strcmp(result, "passed") == 0,
                     depth < 0 ? NONE : (uint64_t)depth,
                     depth < 0 || deepest < 0 ? NONE : (uint64_t)deepest};
  if (!meets(receipt.range, asked)) return NULL;
  if (receipt.passed && strcmp(checked, "full") != 0) {
    json_t *class = class_json(facts->class);
    bool serves = level == RARE && strcmp(checked, "rare") == 0 &&
                  json_equal(json_object_get(json, "class"), class);
    json_decref(class);
    if (!serves) return NULL;
  }
  const char *problem = check_hashes(table, json, receipt.range.to, digest);
  if (problem) return problem;
  if (!receipt.passed || level != FULL) return add_receipt(receipt), NULL;
  for (size_t i = 0; i < BOUNDS; i++)
    if (!shows_depth(receipt.range, receipt.depth, json_object_get(json, "bounds"),
                     claimed->bound[i]))
      return "does not show the depth that the table or its period claims";
  return count_legs(table, receipt, json_object_get(json, "legs"), asked);
}

// NULL if it is no JSON, or has gone: a check that is running replaces its receipt as it grows.
static json_t *load_receipt(const char *path) {
  uint64_t size;
  uint8_t *bytes = read_file(path, 4 * MIB, &size);
  if (!bytes && errno != ENOENT && errno != EFBIG && errno != EISDIR) cannot_read(path);
  json_t *json = bytes ? json_loadb((char *)bytes, size, JSON_REJECT_DUPLICATES, NULL) : NULL;
  release(bytes);
  return json;
}

static int is_json(const struct dirent *entry) {
  const char *dot = strrchr(entry->d_name, '.');
  return dot && strcmp(dot, ".json") == 0;
}

void read_receipts(const Facts *facts, Level level, Range range, const Depth *claimed) {
  if (!folder() || range.from >= range.to) return;
  struct dirent **names;
  int files = scandir(folder(), &names, is_json, alphasort);
  if (files < 0) finish(ERROR, "Cannot read the receipts in %s: %s.", folder(), strerror(errno));
  uint64_t listed = 0;  // what scandir() has allocated
  for (int i = 0; i < files; i++) listed += 64 + strlen(names[i]->d_name);
  charge(listed);
  for (int i = 0; i < files; i++) {
    stop_if_asked();
    char *path = text("%s/%s", folder(), names[i]->d_name);
    json_t *json = load_receipt(path);
    const char *problem = read_receipt(facts, json, level, range, claimed);
    if (problem && settings.cover)
      note("%s %s, and was not counted%s.", path, problem,
           problem == lost_leg ? " for that leg" : "");
    if (problem == unhashed)
      older =
          " Receipts of an older verifier were not counted: they lack a SHA-256 of the values, and "
          "their digest could be that of other values.";
    json_decref(json);
    release(path);
    free(names[i]);
  }
  free(names);
  refund(listed);
  allow_resident(facts->table, 0);
  if (settings.cover || next_gap(range, NONE).from == range.to) return;
  if (*older) note("%s", older + 1);
  sha256_prepare(facts->table, range.to);
}

// A heap that any receipt says has failed counts as not covered.
Range next_gap(Range range, uint64_t most) {
  Range gap = range;
  for (const Receipt *r = receipts; r && r < receipts + receipt_count; r++) {
    if (!r->passed || r->depth > most) continue;
    if (r->range.from > gap.from) {
      gap.to = MIN(range.to, r->range.from);
      break;
    }
    gap.from = MIN(range.to, MAX(gap.from, r->range.to));
  }
  for (const Receipt *r = receipts; r && r < receipts + receipt_count; r++)
    if (!r->passed && r->range.from >= range.from && r->range.from < gap.from)
      return (Range){r->range.from, r->range.from + 1};
  return gap;
}

bool receipts_meet(Range range) {
  for (const Receipt *r = receipts; r && r < receipts + receipt_count; r++)
    if (r->passed && r->range.from < range.to && r->range.to > range.from) return true;
  return false;
}

uint64_t attained_depth(uint64_t heaps) {
  uint64_t depth = 0;
  for (const Receipt *r = receipts; r && r < receipts + receipt_count; r++)
    if (r->passed && r->deepest < heaps) depth = MAX(depth, r->depth);
  return depth;
}

uint64_t bounding_depth(void) {
  uint64_t depth = 0;
  for (const Receipt *r = receipts; r && r < receipts + receipt_count; r++)
    if (r->passed) depth = MAX(depth, r->depth);
  return depth;
}

void check_cover(Range range) {
  for (const Receipt *r = receipts; r && r < receipts + receipt_count; r++)
    if (!r->passed) {
      verdict.heap = r->range.from;
      finish(FAILED, "A receipt says that heap " U64 " of this table is wrong.", verdict.heap);
    }
  Range first = next_gap(range, NONE);
  if (first.from == first.to) return;
  for (Range gap = first; gap = next_gap((Range){gap.to, range.to}, NONE), gap.from < gap.to;)
    note("There is also a gap at heaps " U64 ".." U64 ".", gap.from, gap.to - 1);
  finish(FAILED, "The receipts leave a gap: none of level full covers heaps " U64 ".." U64 ".%s",
         first.from, first.to - 1, older);
}

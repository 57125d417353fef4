#include "read/open.h"

#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>

#include "read/foreign.h"
#include "read/legs.h"
#include "read/notation.h"

static void check_game(const Table *table, const Game *game, const char *whose) {
  if (strcmp(game->name, table->manifest.game.name) != 0)
    finish(FAILED, "%s is a table of %s, but %s says %s.", table->path, table->manifest.game.name,
           whose, game->name);
}

// A folder whose name is a game's normal form must hold that game.  A link goes by its own name.
static void check_folder_name(const Table *table) {
  Game game;
  char *path = text("%s", table->path), *name = basename(path);
  if (parse_game(name, &game) && strcmp(game.name, name) == 0)
    check_game(table, &game, "its folder's name");
  release(path);
}

// Returns the bytes that the manifest points into.
static uint8_t *read_manifest(const char *folder, Manifest *manifest) {
  char *path = text("%s/manifest", folder);
  uint64_t size;
  uint8_t *bytes = read_file(path, settings.memory / 2, &size);
  if (!bytes && errno == EFBIG) finish(ERROR, "Cannot read %s: it needs more --memory.", path);
  if (!bytes) cannot_read(path);
  const char *problem = parse_manifest(bytes, size, manifest);
  if (manifest->version > VERSION)
    finish(ERROR, "%s has format version %u; this verifier reads versions 1 to 3.", path,
           manifest->version);
  if (problem) damaged(path, problem);
  release(path);
  return bytes;
}

// Whether no run has saved the table since its manifest was read.
static bool is_latest(const Table *table) {
  Manifest now;
  release(read_manifest(table->path, &now)), release(now.tally);
  return now.generation == table->manifest.generation;
}

// A run that restores unlisted segments keeps the old list of hashes until it has a new manifest.
typedef struct {
  Log current, previous;
} HashLogs;

// Opens the files of one save, even if a run is writing the table.
static HashLogs open_save(Table *table) {
  for (;; stop_if_asked()) {
    uint8_t *bytes = read_manifest(table->path, &table->manifest);
    HashLogs hashes;
    hashes.current = open_log(table->path, "hashes");
    // This comes second, as it is sure to be there only once `hashes` has been replaced.
    hashes.previous = open_log(table->path, "hashes.previous");
    table->waypoint_log = open_log(table->path, "waypoints");
    bool fits = is_latest(table);
    if ((open_segments(table) || is_latest(table)) && fits) return hashes;
    close_segments(table), close_log(&table->waypoint_log);
    close_log(&hashes.current), close_log(&hashes.previous);
    release(table->manifest.tally), release(bytes);
  }
}

static uint64_t listed_bytes(const Manifest *m) {
  return (m->heaps / SEGMENT - (m->unlisted.to - m->unlisted.from)) * HASH;
}

// Takes the table's hashes from this file, and says whether they give the manifest's digest.
static bool load_hashes(Table *table, const Log *log) {
  const Manifest *m = &table->manifest;
  uint64_t sealed = m->heaps / SEGMENT, all = segments_of(m->heaps);
  Range gap = m->unlisted;
  if (!has_size(log, listed_bytes(m))) return false;
  if (!table->hashes) table->hashes = allocate(all + 1, HASH);
  read_log(log, 0, table->hashes, gap.from * HASH);
  read_log(log, gap.from * HASH, value_hash(table, gap.to), (sealed - gap.to) * HASH);
  memcpy(value_hash(table, sealed), m->tail_hash, HASH);
  if (!has_accumulators(m)) return gap.to > 0 || has_hash(table->hashes, all * HASH, m->digest);
  uint8_t digest[HASH];
  resume_digest(m, table->hashes, all, digest);
  return memcmp(digest, m->digest, HASH) == 0 &&
         has_hash(table->hashes, gap.from * HASH, m->hash_before_unlisted);
}

static void read_hashes(Table *table, const HashLogs *logs) {
  const Manifest *m = &table->manifest;
  if (m->hashes) {
    uint64_t all = segments_of(m->heaps);
    table->hashes = memcpy(allocate(all + 1, HASH), m->hashes, all * HASH);
    return;
  }
  if (load_hashes(table, &logs->current)) return;
  if (has_accumulators(m) && load_hashes(table, &logs->previous)) return;
  require_size(&logs->current, listed_bytes(m));
  damaged(logs->current.path, "it does not give the manifest's digest");
}

void open_table(Table *table, const char *path) {
  *table = (Table){.path = path};
  Manifest *m = &table->manifest;
  Game game = {0};
  struct stat status = {0};
  if (settings.game && !parse_game(settings.game, &game))
    finish(USAGE, "--game needs " GAME_FORMS ", not '%s'.", settings.game);
  if (strcmp(path, "-") != 0 && stat(path, &status) != 0) cannot_read(path);
  if (!S_ISDIR(status.st_mode)) {
    m->game = game;
    open_foreign(table);
    return;
  }
  HashLogs hashes = open_save(table);
  if (settings.game)
    check_game(table, &game, "--game");
  else if (m->keep != CERTIFICATE)
    check_folder_name(table);
  open_legs(table);
  read_hashes(table, &hashes);
  close_log(&hashes.current), close_log(&hashes.previous);
  check_legs(table);
}

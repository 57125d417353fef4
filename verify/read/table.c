// A table's files.  Every segment is checked against its hash each time it is read.
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/options.h"
#include "base/verdict.h"
#include "read/notation.h"
#include "read/table.h"

// The lowest segment that could not be read, kept until the threads have joined.
static struct {
  pthread_mutex_t lock;
  const Table *table;
  uint64_t segment;
  char *path;
  const char *damage;
  int error;
} unread = {.lock = PTHREAD_MUTEX_INITIALIZER, .segment = NONE};

// O_NONBLOCK, so that a pipe in a stranger's folder cannot hang the check.
static int open_file(const char *path) { return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

// Returns the whole file, or NULL with errno set.
static uint8_t *read_file(int file, uint64_t most, size_t *size) {
  struct stat status;
  if (file < 0 || fstat(file, &status) != 0) return NULL;
  if ((uint64_t)status.st_size > most) return errno = EFBIG, NULL;
  uint8_t *bytes = allocate((size_t)status.st_size, 1);
  for (*size = 0; *size < (size_t)status.st_size;) {
    ssize_t got = pread(file, bytes + *size, (size_t)status.st_size - *size, (off_t)*size);
    if (got < 0) return free(bytes), NULL;
    if (got == 0) break;
    *size += (size_t)got;
  }
  return bytes;
}

static void read_manifest(const char *folder, Manifest *manifest) {
  char *path = text("%s/manifest", folder);
  size_t size;
  int file = open_file(path);
  uint8_t *bytes = read_file(file, options.memory / 2, &size);
  if (!bytes)
    finish(ERROR, "Cannot read %s: %s.", path,
           errno == EFBIG ? "it needs more --memory" : strerror(errno));
  close(file);
  const char *problem = parse_manifest(bytes, size, manifest);
  if (manifest->version > 1)
    finish(ERROR, "%s has format version " U64 "; this verifier reads version 1.", path,
           manifest->version);
  if (problem) finish(FAILED, "%s is damaged: %s.", path, problem);
  free(path);
}

static char *segment_path(const Table *table, uint64_t segment) {
  if (table->foreign.path) return text("%s", table->path);
  return segment_size(table, segment) < SEGMENT
             ? text("%s/tail-%010" PRIu64, table->path, table->manifest.generation)
             : text("%s/segments/%010" PRIu64, table->path, segment);
}

static void check_game(const Table *table, const Game *game, const char *whose) {
  if (strcmp(game->name, table->manifest.game.name) != 0)
    finish(FAILED, "%s is a table of %s, but %s says %s.", table->path, table->manifest.game.name,
           whose, game->name);
}

// A folder that is called by a game's normal form claims to be of that game.  Where a link leads
// is no part of the claim.
static void check_folder_name(const Table *table) {
  Game game;
  char *path = text("%s", table->path), *name = basename(path);
  if (parse_game(name, &game) && strcmp(game.name, name) == 0)
    check_game(table, &game, "its folder's name");
  free(path);
}

void open_table(Table *table, const char *path) {
  *table = (Table){.path = path, .tail = -1};
  Game game = {0};
  struct stat status = {0};
  if (options.game && !parse_game(options.game, &game))
    finish(USAGE, "--game needs " GAME_FORMS ", not '%s'.", options.game);
  if (strcmp(path, "-") != 0 && stat(path, &status) != 0)
    finish(ERROR, "Cannot read %s: %s.", path, strerror(errno));
  if (!S_ISDIR(status.st_mode)) {
    uint8_t *hashes = open_foreign(path, &table->foreign);
    table->manifest = (Manifest){.game = game, .heaps = table->foreign.heaps, .hashes = hashes};
    return;
  }
  read_manifest(path, &table->manifest);
  if (table->manifest.heaps % SEGMENT) {  // at once: a run that is writing will soon remove it
    char *tail = segment_path(table, table->manifest.heaps / SEGMENT);
    table->tail = open_file(tail);
    free(tail);
  }
  check_folder_name(table);
  if (options.game) check_game(table, &game, "--game");
}

bool is_dropped(const Table *table, uint64_t from, uint64_t to) {
  return MAX(from, table->manifest.dropped_from) < MIN(to, table->manifest.dropped_to);
}

uint64_t kept_heaps(const Table *table, uint64_t from, uint64_t to) {
  uint64_t low = MAX(from, table->manifest.dropped_from),
           high = MIN(to, table->manifest.dropped_to);
  return from < to ? to - from - (low < high ? high - low : 0) : 0;
}

uint64_t segment_size(const Table *table, uint64_t segment) {
  return MIN(SEGMENT, table->manifest.heaps - segment * SEGMENT);
}

// Any thread may call this.  Call finish_if_unread() before relying on the values.
void read_segment(const Table *table, uint64_t segment, uint16_t *values) {
  uint64_t count = segment_size(table, segment);
  char *path = segment_path(table, segment);
  const char *damage = NULL;
  int error = 0;
  if (table->foreign.path) {
    read_foreign(&table->foreign, segment, values);
  } else {
    size_t size;
    int file = count < SEGMENT && table->tail >= 0 ? table->tail : open_file(path);
    uint8_t *bytes = read_file(file, 3 * SEGMENT, &size);
    if (!bytes && errno == EFBIG) damage = "it is too long";
    if (!bytes) error = errno;
    if (file >= 0 && file != table->tail) close(file);
    uint8_t *packed = malloc(PACKED_SIZE);
    if (!packed) error = ENOMEM;
    if (bytes && packed)
      damage = parse_segment(bytes, size, segment * SEGMENT, count, packed, values);
    free(packed);
    free(bytes);
  }
  if (!error && !damage) {
    uint8_t hash[HASH];
    hash_bytes(values, 2 * count, hash);
    if (memcmp(hash, table->manifest.hashes + segment * HASH, HASH) != 0)
      damage = "its values do not have the hash that the table lists";
  }
  pthread_mutex_lock(&unread.lock);
  if ((error || damage) && segment < unread.segment) {
    free(unread.path);
    unread.table = table, unread.segment = segment, unread.path = text("%s", path);
    unread.damage = damage, unread.error = error;
  }
  pthread_mutex_unlock(&unread.lock);
  free(path);
}

void finish_if_unread(void) {
  if (unread.segment == NONE) return;
  if (!unread.table->foreign.path && (unread.damage || unread.error == ENOENT)) {
    Manifest now;
    read_manifest(unread.table->path, &now);
    stop_if_asked();
    // A run has saved meanwhile, and removed or replaced the file: start again, on the new save.
    if (now.generation != unread.table->manifest.generation) {
      execv("/proc/self/exe", options.argv);
      finish(ERROR, "%s has changed, and the check cannot start again.", unread.table->path);
    }
  }
  if (unread.damage) finish(FAILED, "%s is damaged: %s.", unread.path, unread.damage);
  finish(ERROR, "Cannot read %s: %s.", unread.path, strerror(unread.error));
}

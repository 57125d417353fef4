// A table's files.  Every segment is checked against its hash each time it is read.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/options.h"
#include "base/verdict.h"
#include "read/foreign.h"
#include "read/notation.h"
#include "read/table.h"

// The lowest segment that could not be read, kept until the threads have joined.
static struct {
  const Table *table;
  uint64_t segment;
  char *path;
  const char *damage;
  int error;
} unread = {.segment = NONE};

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
  if (table->raw >= 0) return text("%s", table->path);
  return segment_size(table, segment) < SEGMENT
             ? text("%s/tail-%010" PRIu64, table->path, table->manifest.generation)
             : text("%s/segments/%010" PRIu64, table->path, segment);
}

static void check_game(const Table *table, const char *name, const char *whose) {
  Game game;
  if (name && parse_game(name, &game) && strcmp(game.name, table->manifest.game.name) != 0)
    finish(FAILED, "%s is a table of %s, but %s says %s.", table->path, table->manifest.game.name,
           whose, game.name);
}

void open_table(Table *table, const char *path) {
  *table = (Table){.path = path, .tail = -1, .raw = -1};
  struct stat status;
  if (options.game && !parse_game(options.game, &table->manifest.game))
    finish(USAGE, "--game needs an octal code such as 0.007, or grundy, not '%s'.", options.game);
  if (stat(path, &status) != 0) finish(ERROR, "Cannot read %s: %s.", path, strerror(errno));
  if (!S_ISDIR(status.st_mode)) {
    table->raw = open_foreign(path, &table->manifest);
    return;
  }
  read_manifest(path, &table->manifest);
  if (table->manifest.heaps % SEGMENT) {  // at once: a run that is writing will soon remove it
    char *tail = segment_path(table, table->manifest.heaps / SEGMENT);
    table->tail = open_file(tail);
    free(tail);
  }
  char *real = realpath(path, NULL);
  check_game(table, real ? basename(real) : NULL, "its folder's name");
  check_game(table, options.game, "--game");
  free(real);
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
  if (table->raw >= 0) {
    ssize_t got = pread(table->raw, values, 2 * count, (off_t)(2 * segment * SEGMENT));
    if (got != (ssize_t)(2 * count)) error = got < 0 ? errno : EIO;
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
#pragma omp critical(unread)
  if ((error || damage) && segment < unread.segment) {
    free(unread.path);
    unread.table = table, unread.segment = segment, unread.path = text("%s", path);
    unread.damage = damage, unread.error = error;
  }
  free(path);
}

void finish_if_unread(void) {
  if (unread.segment == NONE) return;
  if (unread.damage) finish(FAILED, "%s is damaged: %s.", unread.path, unread.damage);
  if (unread.error == ENOENT) {
    Manifest now;
    read_manifest(unread.table->path, &now);
    stop_if_asked();
    // A run has saved meanwhile and removed the file: start again, on the new generation.
    if (now.generation != unread.table->manifest.generation) execv("/proc/self/exe", options.argv);
  }
  finish(ERROR, "Cannot read %s: %s.", unread.path, strerror(unread.error));
}

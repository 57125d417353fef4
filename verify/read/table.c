#include "read/table.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

// About the lowest segment that could not be read.
static struct {
  uint64_t segment;
  char *path;
  const char *damage;  // or NULL, and then `error` says why
  int error;
} unread = {.segment = NONE};

static char *segment_path(const Table *table, uint64_t segment) {
  return segment_size(table, segment) < SEGMENT
             ? text("%s/tail-%010" PRIu64, table->path, table->manifest.generation)
             : text("%s/segments/%010" PRIu64, table->path, segment);
}

static uint64_t kept_segments(const Table *table, uint64_t below) {
  return segments_of(kept_heaps(table, 0, below));
}

uint64_t kept_segment(const Table *table, uint64_t place) {
  const Manifest *m = &table->manifest;
  return place +
         (place * SEGMENT < m->dropped_from ? 0 : m->dropped_to - m->dropped_from) / SEGMENT;
}

bool open_segments(Table *table) {
  struct rlimit limit = {0};
  getrlimit(RLIMIT_NOFILE, &limit);
  for (rlim_t more = MIN(limit.rlim_max, 1 << 20); more > limit.rlim_cur; more /= 2)
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){more, limit.rlim_max}) == 0)
      limit.rlim_cur = more;
  uint64_t count = kept_segments(table, table->manifest.heaps),
           allowed = MAX(1, limit.rlim_cur / 4);
  table->files = memset(allocate(count, sizeof(int)), 0xff, count * sizeof(int));
  for (uint64_t i = count; i > minus(count, allowed); i--) {  // a run removes the last ones first
    char *path = segment_path(table, kept_segment(table, i - 1));
    table->files[i - 1] = open_file(path);
    release(path);
    if (table->files[i - 1] < 0) return false;
  }
  return true;
}

void close_segments(Table *table) {
  for (uint64_t i = kept_segments(table, table->manifest.heaps); i > 0; i--)
    close(table->files[i - 1]);
  release(table->files);
}

static Range dropped_heaps(const Table *table) {
  return (Range){table->manifest.dropped_from, table->manifest.dropped_to};
}

bool is_dropped(const Table *table, uint64_t from, uint64_t to) {
  return meets((Range){from, to}, dropped_heaps(table));
}

uint64_t kept_heaps(const Table *table, uint64_t from, uint64_t to) {
  Range dropped = overlap((Range){from, to}, dropped_heaps(table));
  return minus(to, from) - minus(dropped.to, dropped.from);
}

uint64_t segment_size(const Table *table, uint64_t segment) {
  return MIN(SEGMENT, table->manifest.heaps - segment * SEGMENT);
}

static void read_raw_segment(const Table *table, uint64_t segment, uint16_t *values) {
  uint64_t count = segment_size(table, segment);
  if (!read_at(table->raw_file, 2 * segment * SEGMENT, values, 2 * count)) cannot_read(table->path);
  if (table->high_byte_first)
    for (uint64_t i = 0; i < count; i++) values[i] = __builtin_bswap16(values[i]);
  // It has no hashes while it is read for the first time.
  if (table->hashes && !has_hash(values, 2 * count, value_hash(table, segment)))
    finish(ERROR, "%s has changed while it was read.", table->path);
}

static void read_stored_segment(const Table *table, uint64_t segment, uint16_t *values) {
  char *path = segment_path(table, segment);
  int held = table->files[kept_segments(table, segment * SEGMENT)];
  int file = held >= 0 ? held : open_file(path);
  uint64_t size = file_size(file), count = segment_size(table, segment);
  int error = size == NONE ? errno : 0;
  const char *damage = !error && size > 3 * SEGMENT ? "it is too long" : NULL;
  if (!error && !damage) {
    uint8_t *bytes = allocate(MAX(size, 2 * count + 8), 1);
    if (read_at(file, 0, bytes, size))
      damage = parse_segment(bytes, size, segment * SEGMENT, count, bytes, values);
    else
      error = errno;
    release(bytes);
  }
  if (file != held) close(file);
  if (!error && !damage && !has_hash(values, 2 * count, value_hash(table, segment)))
    damage = "its values do not have the hash that the table lists";
#pragma omp critical(unread)
  if ((error || damage) && segment < unread.segment) {
    release(unread.path);
    unread.segment = segment, unread.path = text("%s", path);
    unread.damage = damage, unread.error = error;
  }
  release(path);
}

void read_segment(const Table *table, uint64_t segment, uint16_t *values) {
  if (table->files)
    read_stored_segment(table, segment, values);
  else
    read_raw_segment(table, segment, values);
}

void finish_if_unread(void) {
#pragma omp critical(unread)
  if (unread.segment != NONE) {
    if (unread.damage) damaged(unread.path, unread.damage);
    errno = unread.error;
    cannot_read(unread.path);
  }
}

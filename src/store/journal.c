#include "store/journal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/durable.h"

enum { LARGE_BUFFER = 1 << 19 };

static enum finding reopen(struct journal *journal, uint64_t *size, struct failure *failure) {
  if (journal->is_open) (void)close(journal->descriptor);
  enum finding finding = file_open(journal->path.text, &journal->descriptor, size, failure);
  journal->is_open = finding == FILE_SOUND;
  return finding;
}

enum finding journal_open(struct journal *journal, struct path path, uint64_t size,
                          struct failure *failure) {
  journal_close(journal);
  journal->path = path;
  enum finding finding = size ? reopen(journal, &journal->written, failure) : FILE_SOUND;
  journal->written = least(journal->written, size);
  return finding;
}

void journal_close(struct journal *journal) {
  if (journal->is_open) (void)close(journal->descriptor);
  free(journal->buffer.data);
  *journal = (struct journal){.path = journal->path};
}

bool journal_buffer(struct journal *journal, const void *bytes, size_t size,
                    struct failure *failure) {
  struct bytes *buffer = &journal->buffer;
  if (buffer->size + size > journal->capacity) {
    uint8_t *data = realloc(buffer->data, 2 * (buffer->size + size));
    if (!data) return fail_for_memory(journal->path.text, failure);
    buffer->data = data;
    journal->capacity = 2 * (buffer->size + size);
  }
  put_bytes(buffer->data + buffer->size, bytes, size);
  buffer->size += size;
  return true;
}

bool journal_add(struct journal *journal, const void *bytes, size_t size, struct failure *failure) {
  return journal_buffer(journal, bytes, size, failure) &&
         (journal->buffer.size < LARGE_BUFFER || journal_flush(journal, failure));
}

bool journal_flush(struct journal *journal, struct failure *failure) {
  struct bytes *buffer = &journal->buffer;
  const char *path = journal->path.text;
  uint64_t size;
  enum finding finding = file_size(path, &size, failure);
  if (finding == FILE_SOUND && size < journal->written)
    finding = file_damaged(path, "it was cut short during the run", failure);
  if (finding != FILE_SOUND && (journal->written || finding != FILE_MISSING)) return false;
  if (!buffer->size) return true;
  /* The file is longer than the journal after a cut, or after a kill between two saves. */
  if ((size > journal->written && file_copy(path, journal->written, path, failure) != FILE_SOUND) ||
      !durable_append(path, buffer->data, buffer->size, failure) ||
      reopen(journal, &size, failure) != FILE_SOUND)
    return false;
  journal->written += buffer->size;
  buffer->size = 0;
  return true;
}

void journal_cut(struct journal *journal, uint64_t size) {
  journal->written = least(journal->written, size);
  journal->buffer.size = size - journal->written;
}

bool journal_read(const struct journal *journal, uint64_t offset, void *bytes, size_t size,
                  struct failure *failure) {
  if (offset + size > journal_size(journal))
    return fail(failure, STATUS_RESOURCES, "%s is cut short", journal->path.text);
  size_t on_disk = offset < journal->written ? least(size, journal->written - offset) : 0;
  if (on_disk < size)
    memcpy((uint8_t *)bytes + on_disk, journal->buffer.data + (offset + on_disk - journal->written),
           size - on_disk);
  return file_read_at(journal->descriptor, journal->path.text, offset, bytes, on_disk, failure);
}

bool journal_hash(const struct journal *journal, uint64_t offset, uint64_t size, struct hash *hash,
                  struct failure *failure) {
  struct hasher hasher = {0};
  uint8_t piece[1 << 15];
  bool done = hasher_start(&hasher, failure);
  for (uint64_t at = 0; done && at < size; at += sizeof piece) {
    size_t length = least(size - at, sizeof piece);
    done = journal_read(journal, offset + at, piece, length, failure);
    if (done) hasher_add(&hasher, piece, length);
  }
  if (done) *hash = hasher_result(&hasher);
  hasher_free(&hasher);
  return done;
}

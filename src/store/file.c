#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/durable.h"

enum finding file_damaged(const char *path, const char *cause, struct failure *failure) {
  failure_set(failure, STATUS_RESOURCES, "%s is damaged: %s", path, cause);
  return FILE_DAMAGED;
}

enum finding file_no_memory(const char *path, struct failure *failure) {
  failure_set(failure, STATUS_RESOURCES, "out of memory for %s", path);
  return FILE_ERROR;
}

static enum finding unreadable(const char *path, int error, struct failure *failure) {
  if (error == ENOENT) {
    failure_set(failure, STATUS_RESOURCES, "%s is missing", path);
    return FILE_MISSING;
  }
  failure_set(failure, STATUS_RESOURCES, "cannot read %s: %s", path, strerror(error));
  return FILE_ERROR;
}

enum finding file_open(const char *path, int *descriptor, uint64_t *size, struct failure *failure) {
  struct stat status;
  *size = 0;
  /* Without O_NONBLOCK, opening a FIFO would wait for ever. */
  *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (*descriptor < 0) return unreadable(path, errno, failure);
  enum finding finding = FILE_SOUND;
  if (fstat(*descriptor, &status) != 0)
    finding = unreadable(path, errno, failure);
  else if (!S_ISREG(status.st_mode))
    finding = file_damaged(path, "it is not a plain file", failure);
  else
    *size = (uint64_t)status.st_size;
  if (finding != FILE_SOUND) close(*descriptor);
  return finding;
}

enum finding file_size(const char *path, uint64_t *size, struct failure *failure) {
  int descriptor;
  enum finding finding = file_open(path, &descriptor, size, failure);
  if (finding == FILE_SOUND) close(descriptor);
  return finding;
}

bool file_read_at(int descriptor, const char *path, uint64_t offset, void *bytes, size_t size,
                  struct failure *failure) {
  for (size_t done = 0; done < size;) {
    ssize_t got = pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
    if (got > 0)
      done += (size_t)got;
    else if (got == 0 || errno != EINTR)
      return fail(failure, STATUS_RESOURCES, "cannot read %s: %s", path,
                  got ? strerror(errno) : "it was cut short while it was open");
  }
  return true;
}

enum finding file_read(const char *path, size_t most, struct bytes *bytes,
                       struct failure *failure) {
  *bytes = (struct bytes){0};
  int descriptor;
  uint64_t size;
  enum finding finding = file_open(path, &descriptor, &size, failure);
  if (finding != FILE_SOUND) return finding;
  if (size <= most) *bytes = (struct bytes){malloc(size + 1), size};
  if (size > most)
    finding = file_damaged(path, "it is too long", failure);
  else if (!bytes->data)
    finding = file_no_memory(path, failure);
  else if (!file_read_at(descriptor, path, 0, bytes->data, size, failure))
    finding = FILE_ERROR;
  close(descriptor);
  return finding;
}

static bool write_copy(int descriptor, const char *from, uint64_t size, const char *to,
                       struct failure *failure) {
  struct durable copy;
  uint8_t piece[1 << 15];
  if (!durable_begin(&copy, to, failure)) return false;
  for (uint64_t done = 0; done < size; done += sizeof piece) {
    size_t count = least(size - done, sizeof piece);
    if (!file_read_at(descriptor, from, done, piece, count, failure)) {
      durable_abandon(&copy);
      return false;
    }
    durable_put(&copy, piece, count);
  }
  return durable_commit(&copy, failure);
}

enum finding file_copy(const char *from, uint64_t most, const char *to, struct failure *failure) {
  int descriptor;
  uint64_t size;
  enum finding finding = file_open(from, &descriptor, &size, failure);
  if (finding != FILE_SOUND) return finding;
  bool done = write_copy(descriptor, from, least(size, most), to, failure);
  close(descriptor);
  return done ? FILE_SOUND : FILE_ERROR;
}

/* Framing */

const uint8_t *cursor_skip(struct cursor *cursor, size_t size) {
  if (size > (size_t)(cursor->end - cursor->at)) return NULL;
  cursor->at += size;
  return cursor->at - size;
}

bool cursor_copy(struct cursor *cursor, void *into, size_t size) {
  const uint8_t *bytes = cursor_skip(cursor, size);
  if (bytes) memcpy(into, bytes, size);
  return bytes;
}

const char *file_check_framing(struct bytes file, const char *signature, struct cursor *body) {
  if (file.size < SIGNATURE_SIZE + HASH_SIZE) return "it is cut short";
  *body = (struct cursor){file.data, file.data + file.size - HASH_SIZE};
  struct hash hash = hash_bytes(file.data, file.size - HASH_SIZE);
  if (memcmp(hash.byte, body->end, HASH_SIZE) != 0) return "its closing hash is wrong";
  return memcmp(file.data, signature, SIGNATURE_SIZE) != 0 ? "it is another kind of file" : NULL;
}

uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t size) {
  if (size) memcpy(at, bytes, size);
  return at + size;
}

uint8_t *put_closing_hash(uint8_t *at, const uint8_t *start) {
  struct hash hash = hash_bytes(start, (size_t)(at - start));
  return put_bytes(at, hash.byte, HASH_SIZE);
}

uint8_t *find_bytes(uint8_t *bytes, size_t size, const void *sought, size_t length) {
  for (size_t at = 0; at + length <= size; at++)
    if (memcmp(bytes + at, sought, length) == 0) return bytes + at;
  return NULL;
}

#include "read/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/linux.h"

// O_NONBLOCK, so that a pipe in a file's place cannot hang the check.
int open_file(const char *path) { return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

uint64_t file_size(int file) {
  struct stat status;
  return file < 0 || fstat(file, &status) != 0 ? NONE : (uint64_t)status.st_size;
}

bool read_at(int file, uint64_t offset, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t got = pread(file, (char *)bytes + done, size - done, (off_t)(offset + done));
    if (got == 0) errno = ENODATA;
    if (got <= 0) return false;
    done += (size_t)got;
  }
  return true;
}

uint8_t *read_file(const char *path, uint64_t most, uint64_t *size) {
  int file = open_file(path);
  if (file < 0) return NULL;
  *size = file_size(file);
  uint8_t *bytes = *size <= most ? allocate(*size, 1) : NULL;
  bool whole = bytes && read_at(file, 0, bytes, *size);
  int error = bytes || *size == NONE ? errno : EFBIG;
  close(file);
  if (!whole) release(bytes);
  errno = error;
  return whole ? bytes : NULL;
}

void cannot_read(const char *path) {
  finish(ERROR, "Cannot read %s: %s.", path, errno == ENODATA ? "it has shrunk" : strerror(errno));
}

void damaged(const char *path, const char *problem) {
  finish(FAILED, "%s is damaged: %s.", path, problem);
}

Log open_log(const char *folder, const char *name) {
  Log log = {.path = text("%s/%s", folder, name)};
  log.file = open_file(log.path), log.error = errno;
  return log;
}

void close_log(const Log *log) {
  if (log->file >= 0) close(log->file);
  release(log->path);
}

bool has_size(const Log *log, uint64_t size) {
  return (log->file < 0 ? 0 : file_size(log->file)) >= size;
}

void require_size(const Log *log, uint64_t size) {
  if (has_size(log, size)) return;
  if (log->file >= 0) damaged(log->path, "it is cut short");
  errno = log->error;
  cannot_read(log->path);
}

void read_log(const Log *log, uint64_t offset, void *bytes, size_t size) {
  if (!read_at(log->file, offset, bytes, size)) cannot_read(log->path);
}

int open_input(const char *path, const char *what, Status if_missing) {
  struct stat status;
  int file = open_file(path);
  if (file >= 0 && fstat(file, &status) == 0 && S_ISDIR(status.st_mode)) file = -1, errno = EISDIR;
  if (file >= 0) return file;
  bool misnamed = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == EACCES ||
                  errno == ENAMETOOLONG;
  finish(misnamed ? if_missing : ERROR, "Cannot read %s %s: %s.", what, path, strerror(errno));
}

size_t read_input(int file, const char *path, void *bytes, size_t most) {
  size_t size = 0;
  while (size < most) {
    stop_if_asked();
    int ready = poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, 200);
    if (ready == 0) continue;
    ssize_t got = ready < 0 ? -1 : read(file, (char *)bytes + size, most - size);
    if (got == 0) break;
    if (got > 0) size += (size_t)got;
    if (got < 0 && errno != EAGAIN && errno != EINTR) cannot_read(path);
  }
  return size;
}

// Finds the program as a shell does, unless the system says where it is.
static char *find_program(void) {
  const char *name = settings.program, *folders = getenv("PATH");
  char *found = running_program();
  if (!found && strchr(name, '/')) return realpath(name, NULL);
  for (; !found && folders; folders = strchr(folders, ':') ? strchr(folders, ':') + 1 : NULL) {
    int length = (int)strcspn(folders, ":");
    char *path = text("%.*s%s/%s", length, folders, length ? "" : ".", name);
    if (access(path, X_OK) == 0) found = realpath(path, NULL);
    release(path);
  }
  return found;
}

char *beside_program(const char *name) {
  char *program = find_program();
  if (!program) finish(ERROR, "Cannot find %s beside this program: %s.", name, strerror(errno));
  char *path = text("%s/%s", dirname(program), name);
  free(program);
  return path;
}

// The files of a stored table, which may be a stranger's, and which a run may be writing.
#include "read/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/options.h"
#include "base/verdict.h"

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

uint8_t *read_file(int file, uint64_t most, uint64_t *size) {
  if ((*size = file_size(file)) == NONE) return NULL;
  if (*size > most) return errno = EFBIG, NULL;
  uint8_t *bytes = allocate(*size, 1);
  return read_at(file, 0, bytes, *size) ? bytes : (release(bytes), NULL);
}

void read_manifest(const char *folder, Manifest *manifest) {
  char *path = text("%s/manifest", folder);
  uint64_t size;
  int file = open_file(path);
  uint8_t *bytes = read_file(file, options.memory / 2, &size);
  if (!bytes)
    finish(ERROR, "Cannot read %s: %s.", path,
           errno == EFBIG ? "it needs more --memory" : strerror(errno));
  close(file);
  const char *problem = parse_manifest(bytes, size, manifest);
  if (manifest->version > 2)
    finish(ERROR, "%s has format version " U64 "; this verifier reads versions 1 and 2.", path,
           manifest->version);
  if (problem) finish(FAILED, "%s is damaged: %s.", path, problem);
  release(path);
}

void blame(const Save *save, const char *path, const char *damage, int error) {
  if (damage || error == ENOENT || error == ENODATA) {
    Manifest now;
    read_manifest(save->folder, &now);
    stop_if_asked();
    // A run has saved meanwhile, and removed or replaced the file: start again, on the new save.
    if (now.generation != save->generation) {
      execv("/proc/self/exe", options.argv);
      finish(ERROR, "%s has changed, and the check cannot start again.", save->folder);
    }
  }
  if (damage) finish(FAILED, "%s is damaged: %s.", path, damage);
  finish(ERROR, "Cannot read %s: %s.", path, strerror(error));
}

Log open_log(const Save *save, const char *name, uint64_t size) {
  Log log = {*save, text("%s/%s", save->folder, name), -1};
  if (size == 0) return log;
  uint64_t has = file_size(log.file = open_file(log.path));
  if (has == NONE) blame(save, log.path, NULL, errno);
  if (has < size) blame(save, log.path, "it is cut short", 0);
  return log;
}

void read_log(const Log *log, uint64_t offset, void *bytes, size_t size) {
  if (!read_at(log->file, offset, bytes, size)) blame(&log->save, log->path, NULL, errno);
}

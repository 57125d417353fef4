#include "base/durable.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot(const char *verb, const char *path, int error, struct failure *failure) {
  return fail(failure, STATUS_RESOURCES, "cannot %s %s: %s", verb, path, strerror(error));
}

static bool concatenate(char path[PATH_MAX], const char *first, const char *between,
                        const char *last, struct failure *failure) {
  if (snprintf(path, PATH_MAX, "%s%s%s", first, between, last) < PATH_MAX) return true;
  return fail(failure, STATUS_RESOURCES, "this path is too long: %.200s...", first);
}

bool path_join(char path[PATH_MAX], const char *folder, const char *name, struct failure *failure) {
  return concatenate(path, folder, "/", name, failure);
}

char *path_to_parent(char path[PATH_MAX]) {
  size_t end = strlen(path);
  while (end > 1 && path[end - 1] == '/') end--;
  while (end && path[end - 1] != '/') end--;
  while (end > 1 && path[end - 1] == '/') end--;
  if (!end) path[end++] = '.';
  path[end] = '\0';
  return path;
}

/* On macOS fsync() leaves the data in the drive's cache, which may write it in any order.
 * F_FULLFSYNC empties that cache.  Only local file systems have it, so the others get fsync(). */
static int sync_to_medium(int descriptor) {
#ifdef F_FULLFSYNC
  if (fcntl(descriptor, F_FULLFSYNC) != -1) return 0;
  if (errno != ENOTSUP && errno != ENOTTY && errno != EINVAL) return -1;
#endif
  return fsync(descriptor);
}

bool durable_sync_folder(const char *path, struct failure *failure) {
  int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return cannot("sync", path, errno, failure);
  /* EINVAL means that the file system cannot sync a folder, as some network ones cannot. */
  int error = sync_to_medium(descriptor) == 0 || errno == EINVAL ? 0 : errno;
  close(descriptor);
  return !error || cannot("sync", path, error, failure);
}

static bool sync_parent(const char *path, struct failure *failure) {
  char copy[PATH_MAX];
  return concatenate(copy, path, "", "", failure) &&
         durable_sync_folder(path_to_parent(copy), failure);
}

static bool create_temporary(struct durable *file, const char *path, struct failure *failure) {
  file->stream = NULL;
  file->error = 0;
  if (!concatenate(file->temporary, path, "", DURABLE_SUFFIX, failure) ||
      !concatenate(file->path, path, "", "", failure))
    return false;
  file->descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  return file->descriptor >= 0 || cannot("write", path, errno, failure);
}

void durable_put(struct durable *file, const void *bytes, size_t size) {
  for (size_t done = 0; done < size && !file->error;) {
    ssize_t written = write(file->descriptor, (const char *)bytes + done, size - done);
    if (written > 0)
      done += (size_t)written;
    else if (written == 0 || errno != EINTR)
      file->error = written ? errno : EIO;
  }
}

/* Neither fsync nor close is tried twice: a second try can succeed with the data lost. */
static void sync_and_close(struct durable *file) {
  if (!file->error && sync_to_medium(file->descriptor) != 0) file->error = errno;
  if (close(file->descriptor) != 0 && !file->error) file->error = errno;
}

/* After any error, now or earlier, this removes the temporary file and fails. */
static bool rename_into_place(struct durable *file, struct failure *failure) {
  sync_and_close(file);
  if (!file->error && rename(file->temporary, file->path) != 0) file->error = errno;
  if (!file->error) return true;
  unlink(file->temporary);
  return cannot("write", file->path, file->error, failure);
}

bool durable_begin(struct durable *file, const char *path, struct failure *failure) {
  if (!create_temporary(file, path, failure)) return false;
  /* fclose() closes the stream's descriptor, and the file must still be synced after that. */
  int copy = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
  file->stream = copy >= 0 ? fdopen(copy, "w") : NULL;
  if (file->stream) return true;
  file->error = errno;
  if (copy >= 0) close(copy);
  return rename_into_place(file, failure);
}

bool durable_commit(struct durable *file, struct failure *failure) {
  bool failed_before = ferror(file->stream);
  if (fclose(file->stream) != 0) file->error = errno;
  /* stdio forgets the cause of an earlier error.  One more write finds it, if the disk is full or
   * the file is at its size limit. */
  if (failed_before) durable_put(file, "", 1);
  if (failed_before && !file->error) file->error = EIO;
  return rename_into_place(file, failure) && sync_parent(file->path, failure);
}

void durable_abandon(struct durable *file) {
  (void)fclose(file->stream);
  close(file->descriptor);
  unlink(file->temporary);
}

bool durable_place(const char *path, const void *bytes, size_t size, struct failure *failure) {
  struct durable file;
  if (!create_temporary(&file, path, failure)) return false;
  durable_put(&file, bytes, size);
  return rename_into_place(&file, failure);
}

bool durable_write(const char *path, const void *bytes, size_t size, struct failure *failure) {
  return durable_place(path, bytes, size, failure) && sync_parent(path, failure);
}

bool durable_append(const char *path, const void *bytes, size_t size, struct failure *failure) {
  struct durable file = {.descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
  if (file.descriptor < 0) return cannot("write", path, errno, failure);
  durable_put(&file, bytes, size);
  sync_and_close(&file);
  return !file.error || cannot("write", path, file.error, failure);
}

static bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool durable_make_folder(const char *path, struct failure *failure) {
  if (is_folder(path)) return true;
  char copy[PATH_MAX];
  if (!concatenate(copy, path, "", "", failure)) return false;
  const char *parent = path_to_parent(copy);
  if (strcmp(parent, path) != 0 && !durable_make_folder(parent, failure)) return false;
  if (mkdir(path, 0777) == 0) return durable_sync_folder(parent, failure);
  /* Another task of a campaign may have made it meanwhile. */
  int error = errno == EEXIST ? ENOTDIR : errno;
  return is_folder(path) || cannot("create the folder", path, error, failure);
}

unsigned folders_missing(const char *path) {
  char copy[PATH_MAX];
  unsigned count = 0;
  (void)snprintf(copy, sizeof copy, "%s", path);
  for (char *folder = copy; access(folder, F_OK) != 0 && errno == ENOENT && count < PATH_MAX;
       folder = path_to_parent(folder))
    count++;
  return count;
}

static int remove_unless_top(const char *path, const struct stat *file, int kind,
                             struct FTW *place) {
  (void)file, (void)kind;
  return place->level ? remove(path) : 0;
}

void folder_discard(const char *path, unsigned missing) {
  enum { OPEN_FOLDERS = 8 };
  char copy[PATH_MAX];
  struct failure ignored;
  /* With the dot, a link to a folder is followed, though links inside it are not. */
  if (!path_join(copy, path, ".", &ignored)) return;
  (void)nftw(copy, remove_unless_top, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  for (char *folder = path_to_parent(copy); missing && rmdir(folder) == 0; missing--)
    folder = path_to_parent(folder);
}

bool durable_remove(const char *path, struct failure *failure) {
  return unlink(path) == 0 || errno == ENOENT || cannot("remove", path, errno, failure);
}

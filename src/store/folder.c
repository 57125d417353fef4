#include "store/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/durable.h"
#include "store/file.h"

#define TAIL_PREFIX "tail-"

enum { NAME_DIGITS = 10 };

struct path path_in(const char *folder, const char *name) {
  struct path path;
  if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= PATH_MAX) *path.text = '\0';
  return path;
}

static struct path numbered(const char *folder, const char *prefix, uint64_t number) {
  char name[48];
  (void)snprintf(name, sizeof name, "%s%0*" PRIu64, prefix, NAME_DIGITS, number);
  return path_in(folder, name);
}

struct path segment_path(const char *folder, uint64_t segment) {
  return numbered(folder, SEGMENTS "/", segment);
}

struct path tail_path(const char *folder, uint64_t generation) {
  return numbered(folder, TAIL_PREFIX, generation);
}

struct path aside_path(const char *folder, unsigned number) {
  char name[24];
  (void)snprintf(name, sizeof name, "aside/%u", number);
  return path_in(folder, name);
}

bool folder_lock_table(const char *folder, int *descriptor, struct failure *failure) {
  struct path path = path_in(folder, "lock");
  *descriptor = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (*descriptor < 0)
    return fail(failure, STATUS_RESOURCES, "cannot write %s: %s", path.text, strerror(errno));
  if (flock(*descriptor, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK)
    return fail(failure, STATUS_RESOURCES, "%s is locked: another run holds this table", folder);
  return fail(failure, STATUS_RESOURCES,
              "locking is unsupported at %s (%s); keep tables on a file system that has flock",
              folder, strerror(errno));
}

bool folder_check_link(const char *folder, struct failure *failure) {
  struct path path = path_in(folder, SEGMENTS);
  struct stat status;
  return lstat(path.text, &status) != 0 || stat(path.text, &status) == 0 ||
         fail(failure, STATUS_RESOURCES, "cannot follow the link %s: %s; nothing was changed",
              path.text, strerror(errno));
}

bool folder_make_aside(const char *folder, struct path *aside, struct failure *failure) {
  unsigned number = 1;
  while (access(aside_path(folder, number).text, F_OK) == 0) number++;
  *aside = aside_path(folder, number);
  return durable_make_folder(path_in(aside->text, SEGMENTS).text, failure);
}

bool folder_move(const char *from, const char *to, struct failure *failure) {
  if (rename(from, to) == 0) return true;
  if (errno != EXDEV)
    return fail(failure, STATUS_RESOURCES, "cannot move %s to %s: %s", from, to, strerror(errno));
  return file_copy(from, UINT64_MAX, to, failure) == FILE_SOUND && durable_remove(from, failure);
}

/* Going through the segment and tail files */

struct listed_file {
  struct path path;
  bool is_tail, half_written;
  uint64_t number; /* the segment, or the generation of a tail */
};

typedef bool visitor(const struct listed_file *file, const void *context, struct failure *failure);

static bool parse_name(const char *name, const char *prefix, struct listed_file *file) {
  if (strncmp(name, prefix, strlen(prefix)) != 0) return false;
  const char *digits = name + strlen(prefix);
  size_t length = strspn(digits, "0123456789");
  file->number = strtoull(digits, NULL, 10);
  file->half_written = strcmp(digits + length, DURABLE_SUFFIX) == 0;
  return length == NAME_DIGITS && (file->half_written || !digits[length]);
}

/* Visits a table's tails, or else its segments, until a visit fails. */
static bool visit_files(const char *table, bool tails, visitor *visit, const void *context,
                        struct failure *failure) {
  struct path segments = path_in(table, SEGMENTS);
  const char *folder = tails ? table : segments.text;
  DIR *listing = opendir(folder);
  if (!listing && errno == ENOENT) return true;
  bool done = true;
  struct listed_file file = {.is_tail = tails};
  /* Only errno tells an error of readdir() from the end of the folder. */
  for (const struct dirent *entry; listing && done && (errno = 0, entry = readdir(listing));) {
    if (!parse_name(entry->d_name, tails ? TAIL_PREFIX : "", &file)) continue;
    file.path = path_in(folder, entry->d_name);
    done = visit(&file, context, failure);
  }
  if (done && errno)
    done = fail(failure, STATUS_RESOURCES, "cannot list %s: %s", folder, strerror(errno));
  if (listing) closedir(listing);
  return done;
}

static bool refuse_file(const struct listed_file *file, const void *folder,
                        struct failure *failure) {
  return file->half_written ||
         fail(failure, STATUS_RESOURCES,
              "%s has values but no manifest, so nothing in it can be trusted; restore the "
              "manifest, or move the folder away to start again",
              (const char *)folder);
}

bool folder_check_unused(const char *folder, struct failure *failure) {
  return visit_files(folder, true, refuse_file, folder, failure) &&
         visit_files(folder, false, refuse_file, folder, failure);
}

struct pruning {
  struct saves saves;
  const char *aside;
};

static bool belongs(const struct listed_file *file, struct extent save) {
  if (file->is_tail) return file->number == save.generation && tail_heaps(save);
  return has_segment_file(save, file->number);
}

static bool prune_file(const struct listed_file *file, const void *context,
                       struct failure *failure) {
  const struct pruning *pruning = context;
  if (file->half_written) return durable_remove(file->path.text, failure);
  if (belongs(file, pruning->saves.latest) || belongs(file, pruning->saves.previous)) return true;
  if (!pruning->aside) return durable_remove(file->path.text, failure);
  struct path to = (file->is_tail ? tail_path : segment_path)(pruning->aside, file->number);
  return folder_move(file->path.text, to.text, failure);
}

bool folder_prune(const char *folder, struct saves saves, const char *aside,
                  struct failure *failure) {
  struct pruning pruning = {saves, aside};
  return visit_files(folder, true, prune_file, &pruning, failure) &&
         visit_files(folder, false, prune_file, &pruning, failure);
}

bool folder_prune_tails(const char *folder, struct saves saves, struct failure *failure) {
  return visit_files(folder, true, prune_file, &(struct pruning){saves, NULL}, failure);
}

#include "base/folder_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/durable.h"

enum { WAIT_MS = 20 };

/* The last holder removes the lock's file.  So after locking it, this checks that it is still the
 * file of that name. */
static bool try_lock(const struct folder_lock *lock) {
  struct stat held, named;
  if (flock(lock->descriptor, LOCK_EX | LOCK_NB) != 0) return errno != EWOULDBLOCK;
  return !fstat(lock->descriptor, &held) && !stat(lock->path, &named) &&
         held.st_ino == named.st_ino;
}

bool folder_lock_take(struct folder_lock *lock, const char *folder, struct stop stop,
                      struct failure *failure) {
  if (!durable_make_folder(folder, failure) || !path_join(lock->path, folder, ".lock", failure))
    return false;
  for (;; (void)poll(NULL, 0, WAIT_MS)) {
    lock->descriptor = open(lock->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock->descriptor < 0)
      return fail(failure, STATUS_RESOURCES, "cannot write in %s: %s", folder, strerror(errno));
    if (try_lock(lock)) return true;
    (void)close(lock->descriptor);
    if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped");
  }
}

void folder_lock_give_back(struct folder_lock *lock) {
  (void)unlink(lock->path);
  (void)close(lock->descriptor);
}

#include "results/aside.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/durable.h"

bool result_is_lost(const struct summary *old, enum level old_level, const struct summary *new,
                    enum level new_level) {
  bool had_period = old->figure[FIGURE_PERIOD].known, has_period = new->figure[FIGURE_PERIOD].known;
  bool other_values = old->heaps == new->heaps &&strcmp(old->digest, new->digest) != 0;
  return (had_period && !has_period) || old->heaps > new->heaps || old_level > new_level ||
         other_values;
}

bool aside_move(const char *results, const char *name, const char *folder, const char *const *files,
                size_t count, char aside[PATH_MAX], struct failure *failure) {
  unsigned number = 0;
  do {
    char inner[GAME_NAME_SIZE + 24];
    (void)snprintf(inner, sizeof inner, "aside/%s-%u", name, ++number);
    if (!path_join(aside, results, inner, failure)) return false;
  } while (access(aside, F_OK) == 0);
  if (!durable_make_folder(aside, failure)) return false;
  for (size_t i = 0; i < count; i++) {
    char from[PATH_MAX], to[PATH_MAX];
    if (!path_join(from, folder, files[i], failure) || !path_join(to, aside, files[i], failure))
      return false;
    if (rename(from, to) != 0 && errno != ENOENT)
      return fail(failure, STATUS_RESOURCES, "cannot move %s to %s: %s", from, to, strerror(errno));
  }
  return durable_sync_folder(aside, failure);
}

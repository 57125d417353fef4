#include "explore/standard.h"

#include <inttypes.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/durable.h"
#include "base/folder_lock.h"
#include "explore/survey.h"
#include "text/text.h"

enum { LEAST_COMPARED = 16, MOST_COMPARED = 1 << 14 };

/* A name on each line, and then the hash of those lines. */
static bool survey_names(const struct job *job, unsigned digits, uint64_t heaps, struct stop stop,
                         struct pool *pool, struct text *names, struct failure *failure) {
  size_t count = survey_size(digits);
  struct pool scratch = {0};
  struct surveyed *rows = pool_take(&scratch, count * sizeof *rows, failure);
  *names =
      (struct text){pool_take(pool, count * (digits + sizeof "0.\n") + HASH_TEXT_SIZE, failure), 0};
  bool done = rows && names->bytes &&
              survey((struct survey_plan){digits, job->threads, heaps, false, stop}, rows, failure);
  for (size_t i = 0; done && i < count; i++)
    if (rows[i].standard == &rows[i])
      names->size += (size_t)sprintf(names->bytes + names->size, "%s\n", rows[i].game.name);
  pool_free(&scratch);
  if (!done) return false;
  hash_text(hash_bytes(names->bytes, names->size), names->bytes + names->size);
  names->size += HASH_TEXT_SIZE - 1;
  return true;
}

static bool load_names(const char *path, struct pool *pool, struct text *names) {
  struct failure ignored;
  char hash[HASH_TEXT_SIZE];
  if (!text_load(path, 1, pool, names, &ignored) || names->size < sizeof hash) return false;
  size_t listed = names->size - (sizeof hash - 1);
  hash_text(hash_bytes(names->bytes, listed), hash);
  return strcmp(hash, names->bytes + listed) == 0;
}

bool standard_games(const struct job *job, unsigned digits, bool keep, struct stop stop,
                    struct pool *pool, struct game **games, size_t *count,
                    struct failure *failure) {
  uint64_t heaps = most(LEAST_COMPARED, least(job->heaps, MOST_COMPARED));
  const char *path =
      pool_print(pool, failure, "%s/.standard-%u-%" PRIu64, job->checkpoints, digits, heaps);
  struct text names;
  if (!path) return false;
  if (!load_names(path, pool, &names)) {
    /* Of tasks that start together, one makes the survey and the others wait for it. */
    struct folder_lock lock;
    if (keep && !folder_lock_take(&lock, job->checkpoints, stop, failure)) return false;
    bool found = load_names(path, pool, &names) ||
                 (survey_names(job, digits, heaps, stop, pool, &names, failure) &&
                  (!keep || durable_write(path, names.bytes, names.size, failure)));
    if (keep) folder_lock_give_back(&lock);
    if (!found) return false;
  }
  *count = 0;
  for (const char *name; (name = strsep(&names.bytes, "\n")) && names.bytes; ++*count) {
    *games = pool_grow(pool, *games, *count, sizeof **games, failure);
    if (!*games || !game_parse(name, &(*games)[*count], failure)) return false;
  }
  return true;
}

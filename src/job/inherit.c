#include "job/inherit.h"

#include <string.h>

#include "base/progress.h"
#include "results/claims.h"
#include "results/record_json.h"
#include "store/copy.h"

static bool copy(struct store *source, struct record *theirs, const char *path,
                 struct failure *failure) {
  const struct store_facts *facts = store_facts(source);
  struct summary summary;
  if (!record_load(source, theirs, failure) ||
      !record_add_verdict_beside(theirs, source, failure) ||
      !record_is_sound(theirs, facts->folder, failure) ||
      !summary_of_table(source, theirs, &summary, failure))
    return false;
  struct claims claims = claims_of(theirs, &summary);
  struct record ours = {.imported = claims.imported ? theirs->imported : 0,
                        .inherited = {facts->heaps, summary.digest, claims.level,
                                      claims.check ? claims.check->date : "",
                                      claims.check ? claims.check->commit : ""}};
  json_auto_t *record = json_object();
  record_to_json(&ours, record);
  log_line("%s: copying %s heaps from %s, whose record claims level %s", facts->game.name,
           count_text(facts->heaps).text, facts->folder, LEVEL_NAMES[claims.level]);
  return copy_as_table(source, record, path, failure);
}

bool inherit_table(const struct job *job, const char *path, struct stop stop,
                   struct failure *failure) {
  struct store *source = store_open(job->from, failure);
  if (!source) return false;
  const char *game = store_facts(source)->game.name;
  struct record record = {0};
  store_set_stop(source, stop);
  store_show_progress(source);
  store_limit_replays(source, job->memory / 2);
  bool done = strcmp(game, job->game.name) == 0
                  ? copy(source, &record, path, failure)
                  : fail(failure, STATUS_USAGE, "from: %s is a table of %s, and the job is of %s",
                         job->from, game, job->game.name);
  record_free(&record);
  store_close(source);
  return done;
}

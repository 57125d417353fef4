#include "store/rebuild.h"

#include <string.h>

#include "base/durable.h"
#include "base/progress.h"
#include "store/fetch.h"

#define NEW_HASHES HASHES DURABLE_SUFFIX
#define NEW_WAYPOINTS WAYPOINTS DURABLE_SUFFIX

/* Whether a damaged list has the right hashes for the leg that ends at a waypoint. */
static bool leg_is_intact(const struct hash_list *old, const struct waypoints *waypoints,
                          const struct waypoint *end) {
  uint64_t from = waypoints_floor(waypoints, end->heap - 1) / SEGMENT_HEAPS;
  uint64_t to = end->heap / SEGMENT_HEAPS;
  struct hash hash;
  struct failure ignored;
  return hash_list_has(old, from, to) && hash_list_leg_hash(old, from, to, &hash, &ignored) &&
         hash_equal(hash, end->leg_hash);
}

/* Fills store->hashes in order, so the head's hashes are there before a replay reads the head. */
static bool list_hashes(struct store *store, const struct hash_list *old, bool old_is_sound,
                        uint64_t segments, struct unlisted skipped, struct failure *failure) {
  struct progress progress =
      progress_start(store->table.game.name, "heaps", 0, segments * SEGMENT_HEAPS);
  const struct waypoint *leg_end = NULL;
  bool trusted = old_is_sound;
  for (uint64_t segment; (segment = hash_list_count(&store->hashes)) < segments;) {
    if (stop_asked(store->work.stop))
      return fail(failure, STATUS_STOPPED, "stopped while hashing %s", store->folder);
    if (store->work.shows_progress) progress_show(&progress, segment * SEGMENT_HEAPS, "hashing");
    if (skipped.to && segment == skipped.from) {
      hash_list_skip(&store->hashes, skipped.to, skipped.accumulator);
      continue;
    }
    const struct waypoint *end = waypoints_after(&store->waypoints, segment * SEGMENT_HEAPS);
    if (!old_is_sound && end != leg_end)
      trusted = end && leg_is_intact(old, &store->waypoints, end);
    leg_end = end;
    struct hash hash;
    bool found = trusted && hash_list_has(old, segment, segment + 1)
                     ? hash_list_get(old, segment, &hash, failure)
                     : fetch_rehash(store, segment, &hash, failure);
    if (!found || !hash_list_add(&store->hashes, hash, failure)) return false;
  }
  return true;
}

bool rebuild_hashes(struct store *store, uint64_t segments, bool keep_unlisted,
                    struct failure *failure) {
  const struct manifest *table = &store->table;
  const struct hash *tail = manifest_tail_hash(table);
  struct hash_list old = store->hashes, *new = &store->hashes;
  bool old_is_sound = digest_length(&old.all) > 0;
  struct unlisted skipped = keep_unlisted ? table->unlisted : (struct unlisted){0};
  *new = (struct hash_list){.journal.path = path_in(store->folder, NEW_HASHES)};
  bool done = list_hashes(store, &old, old_is_sound, segments, skipped, failure);
  /* A sound list may have grown since the manifest's digest was worked out. */
  struct hash expected = old_is_sound ? digest_result(old.all, tail) : table->digest;
  if (done && segments == sealed_segments(table->extent) &&
      !(hash_equal(digest_result(new->all, tail), expected) &&
        (!skipped.to || hash_equal(new->unlisted.before, skipped.before))))
    done = fail(failure, STATUS_RESOURCES,
                "%s cannot be rebuilt, as the values do not give the table's digest either; "
                "restore it, or move the folder away to start again",
                path_in(store->folder, HASHES).text);
  journal_close(done ? &old.journal : &new->journal);
  if (done) return true;
  store->hashes = old;
  rebuild_abandon(store->folder);
  return false;
}

/* Keeps a salvaged waypoint if the table's hashes give its leg hash, which shows that it belongs to
 * this table.  One that follows a lost waypoint fails that test, as its leg's start is unknown. */
static bool keep_waypoint(struct store *store, const struct waypoints *salvaged,
                          struct waypoint waypoint, struct failure *failure) {
  uint64_t from = waypoints_floor(salvaged, waypoint.heap - 1) / SEGMENT_HEAPS;
  uint64_t to = waypoint.heap / SEGMENT_HEAPS;
  struct hash hash;
  if (!hash_list_leg_hash(&store->hashes, from, to, &hash, failure)) return false;
  if (!hash_equal(hash, waypoint.leg_hash)) return true;
  return hash_list_leg_hash(&store->hashes, waypoints_last_segment(&store->waypoints), to,
                            &waypoint.leg_hash, failure) &&
         waypoints_copy(&store->waypoints, salvaged, waypoint, failure);
}

bool rebuild_waypoints(struct store *store, struct failure *failure) {
  struct waypoints salvaged = {0};
  waypoints_free(&store->waypoints);
  store->waypoints.journal.path = path_in(store->folder, NEW_WAYPOINTS);
  bool done = waypoints_salvage(&salvaged, store->folder, store->table.extent.heaps, failure);
  for (size_t i = 0; done && i < salvaged.count; i++)
    done = keep_waypoint(store, &salvaged, salvaged.at[i], failure);
  waypoints_free(&salvaged);
  return done;
}

static bool rename_journal(struct journal *journal, struct path path, struct failure *failure) {
  if (strcmp(journal->path.text, path.text) == 0) return true;
  if (!journal_flush(journal, failure) ||
      (journal->written && !folder_move(journal->path.text, path.text, failure)))
    return false;
  journal->path = path;
  return true;
}

bool rebuild_commit(struct store *store, struct failure *failure) {
  struct path hashes = path_in(store->folder, HASHES);
  /* If other segments are listed now, readers need the old list until there is a new manifest. */
  if (store->table.unlisted.to != store->hashes.unlisted.to &&
      file_copy(hashes.text, UINT64_MAX, path_in(store->folder, PREVIOUS_HASHES).text, failure) ==
          FILE_ERROR)
    return false;
  return rename_journal(&store->hashes.journal, hashes, failure) &&
         rename_journal(&store->waypoints.journal, path_in(store->folder, WAYPOINTS), failure);
}

void rebuild_abandon(const char *folder) {
  struct failure ignored;
  (void)durable_remove(path_in(folder, NEW_HASHES).text, &ignored);
  (void)durable_remove(path_in(folder, NEW_WAYPOINTS).text, &ignored);
}

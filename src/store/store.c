#include "store/store.h"

#include <errno.h>
#include <unistd.h>

#include "base/progress.h"
#include "store/fetch.h"
#include "store/manifest_file.h"
#include "store/older.h"

/* Opening */

/* After any other error the file counts as present, so that reading it reports that error. */
static bool may_exist(const char *path) {
  return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG);
}

bool store_exists(const char *folder) {
  return may_exist(path_in(folder, MANIFEST).text) ||
         may_exist(path_in(folder, PREVIOUS_MANIFEST).text);
}

/* A run that lists the unlisted segments again replaces `hashes` before it replaces the manifest.
 * Meanwhile the file that fits the manifest is `hashes.previous`. */
static enum finding open_hashes(struct store *store, struct failure *failure) {
  const struct manifest *table = &store->table;
  struct failure ignored;
  enum finding finding =
      hash_list_open(&store->hashes, path_in(store->folder, HASHES), table, failure);
  if (finding != FILE_DAMAGED || !table->unlisted.to) return finding;
  finding =
      hash_list_open(&store->hashes, path_in(store->folder, PREVIOUS_HASHES), table, &ignored);
  return finding == FILE_SOUND ? FILE_SOUND : FILE_DAMAGED;
}

/* Reads or opens at once every file that a run may remove or replace, other than the segments.  If
 * one is bad, a run may just have saved, so this tries again until the manifest stays the same. */
static enum finding open_latest_save(struct store *store, struct failure *failure) {
  struct manifest *table = &store->table;
  for (bool again = false;; again = true) {
    uint64_t tried = table->extent.generation;
    manifest_free(table);
    enum finding finding = manifest_read(path_in(store->folder, MANIFEST).text, table, failure);
    if (finding != FILE_SOUND) return finding;
    finding = fetch_tail(store, failure);
    if (finding == FILE_SOUND) finding = open_hashes(store, failure);
    if (finding == FILE_SOUND)
      finding = waypoints_open(&store->waypoints, store->folder, table, failure);
    if (finding == FILE_SOUND || (again && table->extent.generation == tried)) return finding;
  }
}

static bool load(struct store *store, struct failure *failure) {
  if (!store_exists(store->folder))
    return fail(failure, STATUS_USAGE,
                "%s is not a table: it has no manifest; a table is a folder such as "
                "checkpoints/0.007",
                store->folder);
  return sound_or_advise(store, open_latest_save(store, failure), failure) &&
         older_complete(&store->table, store_source(store), failure);
}

struct store *store_open(const char *folder, struct failure *failure) {
  struct path inside = path_in(folder, "certificate");
  struct store *store = store_create(
      !store_exists(folder) && store_exists(inside.text) ? inside.text : folder, failure);
  if (!store || !load(store, failure)) {
    store_free(store);
    return NULL;
  }
  store_update_facts(store);
  return store;
}

void store_close(struct store *store) { store_free(store); }

void store_limit_replays(struct store *store, uint64_t memory) {
  store->work.replay_memory = memory;
  replays_free(&store->replays);
}

void store_set_stop(struct store *store, struct stop stop) { store->work.stop = stop; }

void store_show_progress(struct store *store) { store->work.shows_progress = true; }

const struct store_facts *store_facts(const struct store *store) { return &store->facts; }

json_t *store_record(const struct store *store) { return store->table.record; }

/* Values */

bool store_read(struct store *store, uint64_t from, uint64_t to, uint16_t *values,
                struct failure *failure) {
  return fetch_values(store, from, to, values, failure);
}

struct source store_source(struct store *store) {
  return (struct source){fetch_values, store};
}

/* Tallies */

const struct tally *store_tally(const struct store *store) { return &store->table.whole; }

static void prefer(const struct tally **best, const struct tally *tally, uint64_t heaps) {
  if (!tally->from && (*best)->to < tally->to && tally->to <= heaps) *best = tally;
}

/* The longest tally in memory that starts at heap 0 and has at most `heaps` heaps. */
static const struct tally *nearest_tally(const struct store *store, uint64_t heaps) {
  static const struct tally empty;
  const struct manifest *table = &store->table;
  const struct tally *best = &empty;
  prefer(&best, &table->whole, heaps);
  prefer(&best, &table->dropped, heaps);
  prefer(&best, &store->counted, heaps);
  for (size_t i = 0; i < table->kept_count; i++) prefer(&best, &table->kept[i], heaps);
  for (size_t i = 0; i < RECENT_SLOTS; i++) prefer(&best, &store->recent.slot[i].tally, heaps);
  return best;
}

/* Adds the heaps from tally->to up to `to`. */
static bool count_values(struct store *store, uint64_t to, struct tally *tally,
                         struct failure *failure) {
  uint64_t from = tally->to;
  struct progress progress = progress_start(store->table.game.name, "heaps", 0, to - from);
  while (tally->to < to) {
    if (stop_asked(store->work.stop))
      return fail(failure, STATUS_STOPPED, "stopped while counting the values of %s",
                  store->folder);
    if (store->work.shows_progress) progress_show(&progress, tally->to - from, "counting");
    const uint16_t *segment = fetch_segment(store, tally->to / SEGMENT_HEAPS, failure);
    if (!segment || !tally_add(tally, segment + tally->to % SEGMENT_HEAPS,
                               count_in_segment(tally->to, to), failure))
      return false;
  }
  if (store->work.shows_progress && from < to) progress_clear();
  return true;
}

static bool fill_tally(struct store *store, uint64_t heaps, struct tally *tally,
                       struct failure *failure) {
  const struct tally *start = nearest_tally(store, heaps);
  if (start->to == heaps) return tally_append(tally, start, failure);
  if (!fetch_waypoints(store, failure)) return false;
  const struct waypoints *waypoints = &store->waypoints;
  size_t count = waypoints_up_to(waypoints, heaps);
  bool started = count && waypoints->at[count - 1].heap > start->to
                     ? waypoint_tally(waypoints, &waypoints->at[count - 1], tally, failure)
                     : tally_append(tally, start, failure);
  if (!started || !count_values(store, heaps, tally, failure)) return false;
  tally_free(&store->counted);
  return tally_append(&store->counted, tally, failure);
}

bool store_tally_at(struct store *store, uint64_t heaps, struct tally *tally,
                    struct failure *failure) {
  *tally = (struct tally){0};
  bool done = fetch_check_size(store, heaps, failure) && fill_tally(store, heaps, tally, failure);
  if (!done) tally_free(tally);
  return done;
}

bool store_round_to_tally(struct store *store, uint64_t *heaps, struct failure *failure) {
  if (*heaps <= store->facts.dropped_from || *heaps >= store->facts.dropped_to) return true;
  if (!fetch_waypoints(store, failure)) return false;
  *heaps = most(most(store->facts.dropped_from, nearest_tally(store, *heaps)->to),
                waypoints_floor(&store->waypoints, *heaps));
  return true;
}

/* Hashes */

bool store_value_hash(struct store *store, uint64_t segment, struct hash *hash,
                      struct failure *failure) {
  return fetch_hash(store, segment, hash, failure);
}

bool store_digest(struct store *store, uint64_t heaps, char digest[HASH_TEXT_SIZE],
                  struct failure *failure) {
  if (!store->has_writer && heaps == store->table.extent.heaps) {
    hash_text(store->table.digest, digest);
    return true;
  }
  if (!fetch_check_size(store, heaps, failure)) return false;
  uint64_t whole = heaps / SEGMENT_HEAPS, rest = heaps % SEGMENT_HEAPS;
  const uint16_t *values = rest ? fetch_segment(store, whole, failure) : NULL;
  if (rest && !values) return false;
  struct hash last = hash_values(values, rest);
  struct digest sealed;
  if (!fetch_digest(store, whole, &sealed, failure)) return false;
  hash_text(digest_result(sealed, rest ? &last : NULL), digest);
  return true;
}

bool store_digest_is_quick(const struct store *store, uint64_t heaps) {
  const struct unlisted *unlisted = &store->hashes.unlisted;
  return !unlisted->to || heaps <= unlisted->from * SEGMENT_HEAPS ||
         heaps >= (unlisted->to + DIGEST_STRIPE) * SEGMENT_HEAPS;
}

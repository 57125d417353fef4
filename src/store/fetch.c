#include "store/fetch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "store/manifest_file.h"

/* Files */

bool sound_or_advise(const struct store *store, enum finding finding, struct failure *failure) {
  if (finding == FILE_MISSING || finding == FILE_DAMAGED) {
    /* If the manifest could not be read, only a previous one shows that this is no certificate. */
    bool is_run =
        !store->table.certificate &&
        (store->table.record || access(path_in(store->folder, PREVIOUS_MANIFEST).text, F_OK) == 0);
    size_t length = strlen(failure->message);
    (void)snprintf(failure->message + length, sizeof failure->message - length, "; %s",
                   is_run ? "'octab run' computes it again" : "get a new copy of the certificate");
  }
  return finding == FILE_SOUND;
}

enum finding fetch_file(struct store *store, const char *folder, const struct manifest *save,
                        uint64_t segment, uint16_t *values, struct failure *failure) {
  struct hash hash = save->tail_hash;
  bool sealed = segment < sealed_segments(save->extent);
  if (sealed && !hash_list_get(&store->hashes, segment, &hash, failure)) return FILE_ERROR;
  return segment_read(&store->codec, saved_file(folder, save->extent, segment), &hash, values,
                      failure);
}

enum finding fetch_tail(struct store *store, struct failure *failure) {
  const struct manifest *table = &store->table;
  recent_reset(&store->recent);
  if (!tail_heaps(table->extent)) return FILE_SOUND;
  struct slot *slot = recent_find_or_add(&store->recent, sealed_segments(table->extent), failure);
  return slot ? fetch_file(store, store->folder, table, slot->segment, slot->values, failure)
              : FILE_ERROR;
}

bool fetch_waypoints(struct store *store, struct failure *failure) {
  return sound_or_advise(store, waypoints_load(&store->waypoints, &store->table, failure), failure);
}

/* The cache */

static void swap_cache(struct store *store) {
  struct cached_segment first = store->cache[0];
  store->cache[0] = store->cache[1];
  store->cache[1] = first;
}

/* Empties the less recently used entry, makes it cache[0], and returns its buffer. */
static uint16_t *empty_buffer(struct store *store) {
  swap_cache(store);
  store->cache[0].segment = NO_SEGMENT;
  return store->cache[0].values;
}

/* Replay and hashes */

/* Leaves the values in the buffer of cache[0], which is still marked as empty. */
static bool replay(struct store *store, uint64_t segment, struct hash *hash,
                   struct failure *failure) {
  struct replay_input input = {&store->table, &store->waypoints, {fetch_values, store}};
  if (!fetch_waypoints(store, failure) ||
      !replays_seek(&store->replays, input, segment, store->work, failure) ||
      !replays_next(&store->replays, empty_buffer(store), store->work.stop, failure))
    return false;
  *hash = hash_values(store->cache[0].values, SEGMENT_HEAPS);
  return true;
}

static bool fail_replay(struct store *store, uint64_t from, uint64_t to, struct failure *failure) {
  replays_free(&store->replays);
  return fail(failure, STATUS_CHECK_FAILED,
              "%s is wrong: a replay of heaps %s to %s does not give their stored hash",
              store->folder, count_text(from * SEGMENT_HEAPS).text,
              count_text(to * SEGMENT_HEAPS - 1).text);
}

/* Makes the leg of an unlisted segment the checked one.  The leg hash is all that its values can be
 * checked against, so none may be used before the whole leg is replayed. */
static bool check_leg(struct store *store, uint64_t segment, struct failure *failure) {
  if (!fetch_waypoints(store, failure)) return false;
  const struct waypoints *waypoints = &store->waypoints;
  const struct waypoint *end = waypoints_after(waypoints, segment * SEGMENT_HEAPS);
  if (!end) {
    file_damaged(waypoints->journal.path.text, "no waypoint follows the unlisted heaps", failure);
    return sound_or_advise(store, FILE_DAMAGED, failure);
  }
  uint64_t from = waypoints_floor(waypoints, segment * SEGMENT_HEAPS) / SEGMENT_HEAPS;
  uint64_t to = end->heap / SEGMENT_HEAPS;
  free(store->checked_leg.hashes);
  store->checked_leg.to = 0;
  struct hash *hashes = store->checked_leg.hashes = malloc((to - from) * HASH_SIZE);
  if (!hashes) return fail_for_memory(store->folder, failure);
  struct progress progress =
      progress_start(store->table.game.name, "heaps", 0, (to - from) * SEGMENT_HEAPS);
  for (uint64_t at = from; at < to; at++) {
    if (store->work.shows_progress)
      progress_show(&progress, (at - from) * SEGMENT_HEAPS, "replaying");
    bool listed = hash_list_has(&store->hashes, at, at + 1);
    if (!(listed ? fetch_hash : replay)(store, at, &hashes[at - from], failure)) return false;
  }
  if (store->work.shows_progress) progress_clear();
  if (!hash_equal(hash_bytes(hashes, (to - from) * HASH_SIZE), end->leg_hash))
    return fail_replay(store, from, to, failure);
  store->checked_leg.from = from;
  store->checked_leg.to = to;
  return true;
}

bool fetch_hash(struct store *store, uint64_t segment, struct hash *hash, struct failure *failure) {
  if (hash_list_has(&store->hashes, segment, segment + 1))
    return hash_list_get(&store->hashes, segment, hash, failure);
  bool checked = store->checked_leg.from <= segment && segment < store->checked_leg.to;
  if (!checked && !check_leg(store, segment, failure)) return false;
  *hash = store->checked_leg.hashes[segment - store->checked_leg.from];
  return true;
}

bool fetch_rehash(struct store *store, uint64_t segment, struct hash *hash,
                  struct failure *failure) {
  if (is_dropped(store->table.extent, segment)) return replay(store, segment, hash, failure);
  uint16_t *values = empty_buffer(store);
  if (segment_read(&store->codec, sealed_file(store->folder, segment), NULL, values, failure) !=
      FILE_SOUND)
    return false;
  *hash = hash_values(values, SEGMENT_HEAPS);
  return true;
}

bool fetch_hashes(struct store *store, uint64_t from, uint64_t to, struct digest *digest,
                  struct failure *failure) {
  if (hash_list_has(&store->hashes, from, to))
    return hash_list_feed(&store->hashes, from, to, digest, failure);
  for (struct hash hash; from < to; from++) {
    if (!fetch_hash(store, from, &hash, failure)) return false;
    digest_add(digest, hash);
  }
  return true;
}

bool fetch_digest(struct store *store, uint64_t segments, struct digest *digest,
                  struct failure *failure) {
  return hash_list_digest(&store->hashes, segments, digest, failure) &&
         fetch_hashes(store, digest_length(digest), segments, digest, failure);
}

/* Values */

/* Whether a run has saved the table since this reader opened it. */
static bool has_newer_save(const struct store *store) {
  struct manifest now;
  struct failure ignored;
  if (store->has_writer ||
      manifest_read(path_in(store->folder, MANIFEST).text, &now, &ignored) != FILE_SOUND)
    return false;
  bool newer = now.extent.generation != store->table.extent.generation;
  manifest_free(&now);
  return newer;
}

static bool read_from_aside(struct store *store, uint64_t segment, uint16_t *values) {
  struct failure ignored;
  for (unsigned number = 1;; number++) {
    struct path aside = aside_path(store->folder, number);
    if (access(aside.text, F_OK) != 0) return false;
    if (fetch_file(store, aside.text, &store->table, segment, values, &ignored) == FILE_SOUND)
      return true;
  }
}

/* Leaves the values in the buffer of cache[0]. */
static bool load(struct store *store, uint64_t segment, struct failure *failure) {
  if (!is_dropped(store->table.extent, segment)) {
    uint16_t *values = empty_buffer(store);
    enum finding finding =
        fetch_file(store, store->folder, &store->table, segment, values, failure);
    if (finding == FILE_SOUND || finding == FILE_ERROR || !has_newer_save(store))
      return sound_or_advise(store, finding, failure);
    /* A run has set the file aside in a rewind, or else has dropped the segment. */
    if (read_from_aside(store, segment, values)) return true;
  }
  struct hash stored, replayed;
  return fetch_hash(store, segment, &stored, failure) &&
         replay(store, segment, &replayed, failure) &&
         (hash_equal(stored, replayed) || fail_replay(store, segment, segment + 1, failure));
}

const uint16_t *fetch_segment(struct store *store, uint64_t segment, struct failure *failure) {
  const struct slot *slot = recent_find(&store->recent, segment);
  if (slot) return slot->values;
  if (store->cache[1].segment == segment) swap_cache(store);
  if (store->cache[0].segment != segment && !load(store, segment, failure)) return NULL;
  store->cache[0].segment = segment;
  return store->cache[0].values;
}

bool fetch_check_size(const struct store *store, uint64_t heaps, struct failure *failure) {
  return heaps <= store->table.extent.heaps ||
         fail(failure, STATUS_USAGE, "%s holds %" PRIu64 " heaps, and %" PRIu64 " are needed",
              store->folder, store->table.extent.heaps, heaps);
}

bool fetch_values(void *store, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure) {
  if (!fetch_check_size(store, most(from, to), failure)) return false;
  for (size_t count; from < to; from += count, values += count) {
    count = count_in_segment(from, to);
    const uint16_t *segment = fetch_segment(store, from / SEGMENT_HEAPS, failure);
    if (!segment) return false;
    memcpy(values, segment + from % SEGMENT_HEAPS, count * sizeof *values);
  }
  return true;
}

static bool read_waypoint_first(void *context, uint64_t from, uint64_t to, uint16_t *values,
                                struct failure *failure) {
  struct store *store = context;
  const struct waypoint *waypoint = waypoints_holding(&store->waypoints, from, to);
  return waypoint ? waypoint_read(&store->waypoints, waypoint, from, to, values, failure)
                  : fetch_values(store, from, to, values, failure);
}

struct source fetch_waypoint_source(struct store *store) {
  return (struct source){read_waypoint_first, store};
}

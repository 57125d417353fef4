#include "store/fetch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/progress.h"
#include "base/quantity.h"

bool fetch_advise(const struct store *store, enum finding finding, struct failure *failure) {
  if (finding == FILE_MISSING || finding == FILE_DAMAGED) {
    size_t length = strlen(failure->message);
    (void)snprintf(failure->message + length, sizeof failure->message - length, "; %s",
                   store->table.certificate
                       ? "get a new copy of the certificate"
                       : "'octab run' goes back to the last good heap and recomputes the rest");
  }
  return finding == FILE_SOUND;
}

/* Files */

/* A certificate lists no hash for a dropped segment. */
static uint64_t hash_place(const struct manifest *manifest, uint64_t segment) {
  struct extent extent = manifest->extent;
  bool after_gap = manifest->certificate && segment >= extent.dropped_to;
  return after_gap ? segment - (extent.dropped_to - extent.dropped_from) : segment;
}

enum finding fetch_file(struct store *store, const struct manifest *manifest,
                        const struct hash_list *hashes, uint64_t segment, uint16_t *values,
                        struct failure *failure) {
  struct extent extent = manifest->extent;
  struct hash hash = manifest->tail_hash;
  struct segment expected = {segment * SEGMENT_HEAPS, tail_heaps(extent), &hash};
  struct path path = tail_path(store->folder, extent.generation);
  if (segment < sealed_segments(extent)) {
    enum finding finding = hash_list_get(hashes, hash_place(manifest, segment), &hash, failure);
    if (finding != FILE_SOUND) return finding;
    expected.count = SEGMENT_HEAPS;
    path = segment_path(store->folder, segment);
  }
  return segment_read(&store->codec, path.text, expected, values, failure);
}

enum finding fetch_tail(struct store *store, struct failure *failure) {
  const struct manifest *table = &store->table;
  recent_reset(&store->recent, table->keep == KEEP_WINDOW);
  if (!tail_heaps(table->extent)) return FILE_SOUND;
  struct slot *slot = recent_claim(&store->recent, sealed_segments(table->extent), failure);
  return slot ? fetch_file(store, table, &store->hashes, slot->segment, slot->values, failure)
              : FILE_REFUSED;
}

bool fetch_waypoints(struct store *store, struct failure *failure) {
  store->waypoints_read =
      store->waypoints_read ||
      fetch_advise(store, waypoints_open(&store->waypoints, store->folder, &store->table, failure),
                   failure);
  return store->waypoints_read;
}

/* Replay */

bool fetch_class(struct store *store, struct failure *failure) {
  struct manifest *table = &store->table;
  if (!table->dropped.from) return true;
  struct tally tally = {0};
  bool done = fetch_count(store, table->dropped.from, &tally, failure) &&
              tally_append(&tally, &table->dropped, failure) &&
              class_best(&table->game, &tally, &table->class, failure);
  tally_free(done ? &table->dropped : &tally);
  if (!done) return false;
  table->dropped = tally;
  table->depth = class_invariants(&table->game, &tally, table->class).last_rare;
  return true;
}

/* Empties the place in the cache that was used longest ago, and puts it first. */
static uint16_t *free_place(struct store *store) {
  struct cached oldest = {NO_SEGMENT, store->cache[CACHED_SEGMENTS - 1].values};
  memmove(store->cache + 1, store->cache, (CACHED_SEGMENTS - 1) * sizeof oldest);
  store->cache[0] = oldest;
  return oldest.values;
}

/* Leaves the values, unchecked and so unnamed, in the first place of the cache. */
static bool replay(struct store *store, uint64_t segment, struct hash *hash,
                   struct failure *failure) {
  struct course course = {&store->table, &store->waypoints, fetch_source(store)};
  if (!fetch_waypoints(store, failure) || !fetch_class(store, failure) ||
      !legs_seek(&store->legs, course, segment, store->watch, failure) ||
      !legs_yield(&store->legs, free_place(store), store->watch.stop, failure))
    return false;
  *hash = hash_values(store->cache->values, SEGMENT_HEAPS);
  return true;
}

static bool replays_wrong(struct store *store, uint64_t from, uint64_t to,
                          struct failure *failure) {
  legs_free(&store->legs);
  return fail(failure, STATUS_CHECK_FAILED,
              "%s is wrong: a replay of heaps %s to %s does not give their stored hash",
              store->folder, count_text(from * SEGMENT_HEAPS).text,
              count_text(to * SEGMENT_HEAPS - 1).text);
}

/* A certificate has a hash only for each leg, so no value is good until the whole leg has run. */
static bool confirm_leg(struct store *store, uint64_t segment, struct failure *failure) {
  if (!fetch_waypoints(store, failure)) return false;
  const struct waypoints *waypoints = &store->waypoints;
  size_t end = waypoints_up_to(waypoints, segment * SEGMENT_HEAPS);
  uint64_t from = end ? waypoints->at[end - 1].heap / SEGMENT_HEAPS : 0;
  uint64_t to = end < waypoints->count ? waypoints->at[end].heap / SEGMENT_HEAPS : 0;
  if (from >= to || !is_dropped(store->table.extent, from) ||
      !is_dropped(store->table.extent, to - 1))
    return fetch_advise(
        store, file_damaged(waypoints->journal.path.text, "a leg lacks an end", failure), failure);
  free(store->confirmed.hashes);
  store->confirmed.to = 0;
  struct hash *hashes = store->confirmed.hashes = malloc((to - from) * HASH_SIZE);
  if (!hashes) return state_out_of_memory(store, failure);
  struct progress progress =
      progress_start(store->table.game.name, "heaps", 0, (to - from) * SEGMENT_HEAPS);
  for (uint64_t i = 0; i < to - from; i++) {
    if (store->watch.shows_progress) progress_show(&progress, i * SEGMENT_HEAPS, "replaying");
    if (!replay(store, from + i, &hashes[i], failure)) return false;
  }
  if (store->watch.shows_progress) progress_clear();
  if (!hash_equal(hash_bytes(hashes, (to - from) * HASH_SIZE), waypoints->at[end].leg_hash))
    return replays_wrong(store, from, to, failure);
  store->cache->segment = to - 1;
  store->confirmed.from = from;
  store->confirmed.to = to;
  return true;
}

bool fetch_hash(struct store *store, uint64_t segment, struct hash *hash, struct failure *failure) {
  const struct manifest *table = &store->table;
  if (!table->certificate || !is_dropped(table->extent, segment))
    return fetch_advise(
        store, hash_list_get(&store->hashes, hash_place(table, segment), hash, failure), failure);
  if ((segment < store->confirmed.from || segment >= store->confirmed.to) &&
      !confirm_leg(store, segment, failure))
    return false;
  *hash = store->confirmed.hashes[segment - store->confirmed.from];
  return true;
}

bool fetch_hash_anew(struct store *store, uint64_t segment, struct hash *hash,
                     struct failure *failure) {
  if (is_dropped(store->table.extent, segment)) return replay(store, segment, hash, failure);
  struct segment expected = {segment * SEGMENT_HEAPS, SEGMENT_HEAPS, NULL};
  if (segment_read(&store->codec, segment_path(store->folder, segment).text, expected,
                   free_place(store), failure) != FILE_SOUND)
    return false;
  *hash = hash_values(store->cache->values, SEGMENT_HEAPS);
  return true;
}

/* Values */

static const uint16_t *in_memory(struct store *store, uint64_t segment) {
  const struct slot *slot = recent_find(&store->recent, segment);
  if (slot) return slot->values;
  for (size_t place = 0; place < CACHED_SEGMENTS; place++) {
    struct cached used = store->cache[place];
    if (used.segment != segment) continue;
    memmove(store->cache + 1, store->cache, place * sizeof used);
    store->cache[0] = used;
    return used.values;
  }
  return NULL;
}

static bool load(struct store *store, uint64_t segment, struct failure *failure) {
  if (!is_dropped(store->table.extent, segment))
    return fetch_advise(
        store,
        fetch_file(store, &store->table, &store->hashes, segment, free_place(store), failure),
        failure);
  struct hash stored, replayed;
  if (!fetch_hash(store, segment, &stored, failure)) return false;
  return store->cache->segment == segment ||
         (replay(store, segment, &replayed, failure) &&
          (hash_equal(stored, replayed) || replays_wrong(store, segment, segment + 1, failure)));
}

const uint16_t *fetch_segment(struct store *store, uint64_t segment, struct failure *failure) {
  const uint16_t *values = in_memory(store, segment);
  if (values || !load(store, segment, failure)) return values;
  store->cache->segment = segment;
  return store->cache->values;
}

/* How many of the heaps from..to-1 lie in the segment of the first. */
static size_t piece_length(uint64_t from, uint64_t to) {
  return least(to - from, SEGMENT_HEAPS - from % SEGMENT_HEAPS);
}

bool fetch_values(struct store *store, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure) {
  for (size_t length; from < to; from += length, values += length) {
    length = piece_length(from, to);
    const uint16_t *segment = fetch_segment(store, from / SEGMENT_HEAPS, failure);
    if (!segment) return false;
    memcpy(values, segment + from % SEGMENT_HEAPS, length * sizeof *values);
  }
  return true;
}

static bool read_source(void *context, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  return fetch_values(context, from, to, values, failure);
}

struct source fetch_source(struct store *store) {
  return (struct source){read_source, store};
}

static bool read_quickly(void *context, uint64_t from, uint64_t to, uint16_t *values,
                         struct failure *failure) {
  struct store *store = context;
  const struct waypoint *waypoint = waypoints_holding(&store->waypoints, from, to);
  return waypoint ? waypoint_read(&store->waypoints, waypoint, from, to, values, failure)
                  : fetch_values(store, from, to, values, failure);
}

struct source fetch_quick_source(struct store *store) {
  return (struct source){read_quickly, store};
}

bool fetch_count(struct store *store, uint64_t to, struct tally *tally, struct failure *failure) {
  if (tally->to >= to) return true;
  uint64_t from = tally->to;
  struct progress progress = progress_start(store->table.game.name, "heaps", 0, to - from);
  while (tally->to < to) {
    if (stop_asked(store->watch.stop))
      return fail(failure, STATUS_STOPPED, "stopped while counting the values of %s",
                  store->folder);
    if (store->watch.shows_progress) progress_show(&progress, tally->to - from, "counting");
    const uint16_t *segment = fetch_segment(store, tally->to / SEGMENT_HEAPS, failure);
    if (!segment || !tally_add(tally, segment + tally->to % SEGMENT_HEAPS,
                               piece_length(tally->to, to), failure))
      return false;
  }
  if (store->watch.shows_progress) progress_clear();
  return true;
}

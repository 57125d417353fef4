#include "store/window.h"

#include <sys/statvfs.h>

#include "base/durable.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "store/fetch.h"
#include "store/rebuild.h"
#include "store/store.h"

/* The segments that the head should have.  It never shrinks while any segment is dropped. */
static uint64_t head_size(const struct manifest *table) {
  return most(end_segments(table->depth), table->extent.dropped_from);
}

bool window_may_defer(const struct manifest *table) {
  return table->keep == KEEP_WINDOW && head_size(table) + 2 <= RECENT_SLOTS;
}

/* Where the dropped segments end, or 0 for none.  The tail is a segment longer than the head, so
 * that it is still long enough if damage takes the last one. */
static uint64_t tail_start(const struct manifest *table, uint64_t head) {
  uint64_t sealed = sealed_segments(table->extent);
  return head < sealed / 2 ? sealed - head - 1 : 0;
}

/* Marks segments from..to-1 as the dropped ones; with `to` 0, none. */
static bool set_dropped(struct store *store, uint64_t from, uint64_t to, struct failure *failure) {
  struct manifest *table = &store->table;
  struct tally tally;
  if (!store_tally_at(store, to * SEGMENT_HEAPS, &tally, failure)) return false;
  if (!table->extent.dropped_to &&
      !class_best(&table->game, &table->whole, &table->class, failure)) {
    tally_free(&tally);
    return false;
  }
  tally_free(&table->dropped);
  table->dropped = tally;
  table->extent.dropped_from = to ? from : 0;
  table->extent.dropped_to = to;
  if (!to) table->class = (struct rare_class){0};
  store_update_facts(store);
  return true;
}

/* Restoring */

static bool has_room(const struct store *store, uint64_t segments, struct failure *failure) {
  struct statvfs disk;
  /* An estimate on the low side: zstd seldom saves a quarter of the packed size. */
  uint64_t needed = segments * SEGMENT_HEAPS / 8 * tally_width(&store->table.whole) / 4 * 3;
  if (statvfs(path_in(store->folder, SEGMENTS).text, &disk) != 0 || !disk.f_blocks ||
      needed <= (uint64_t)disk.f_bavail * disk.f_frsize)
    return true;
  return fail(failure, STATUS_RESOURCES,
              "%s must restore %s dropped heaps to go on, which need about %s of disk, and %s is "
              "free",
              store->folder, count_text(segments * SEGMENT_HEAPS).text, size_text(needed).text,
              size_text((uint64_t)disk.f_bavail * disk.f_frsize).text);
}

static bool write_replayed(struct store *store, uint64_t from, uint64_t to,
                           struct failure *failure) {
  struct progress progress =
      progress_start(store->table.game.name, "heaps", 0, (to - from) * SEGMENT_HEAPS);
  for (uint64_t segment = from; segment < to; segment++) {
    if (store->work.shows_progress)
      progress_show(&progress, (segment - from) * SEGMENT_HEAPS, "restoring");
    const uint16_t *values = fetch_segment(store, segment, failure);
    store->recent.unsynced = true;
    if (!values ||
        !segment_write(&store->codec, sealed_file(store->folder, segment), values, failure))
      return false;
  }
  return true;
}

/* Writes the dropped segments that a head of this size, and its tail, must have. */
static bool restore(struct writer *writer, uint64_t head, struct failure *failure) {
  struct store *store = writer->store;
  struct extent extent = store->table.extent;
  uint64_t to = least(extent.dropped_to, tail_start(&store->table, head));
  bool all = to <= head; /* head and tail meet */
  if (all) head = to = extent.dropped_to;
  uint64_t segments = head - extent.dropped_from + extent.dropped_to - to;
  if (!segments) return true;
  if (!has_room(store, segments, failure)) return false;
  if (store->work.shows_progress)
    log_line("%s: restoring %s dropped heaps by replay", store->table.game.name,
             count_text(segments * SEGMENT_HEAPS).text);
  /* A segment that has a file must have its hash listed. */
  bool listed = hash_list_has(&store->hashes, 0, head) &&
                hash_list_has(&store->hashes, to, sealed_segments(extent));
  if (!listed && !(rebuild_hashes(store, sealed_segments(extent), false, failure) &&
                   saves_replace(writer, NULL, failure)))
    return false;
  return write_replayed(store, extent.dropped_from, head, failure) &&
         write_replayed(store, to, extent.dropped_to, failure) &&
         set_dropped(store, head, all ? 0 : to, failure);
}

bool window_widen(struct writer *writer, struct failure *failure) {
  return writer_may_change(writer, failure) &&
         restore(writer, 2 * writer->store->table.extent.dropped_from, failure);
}

/* Also discards the waypoints.  Both saves must stop naming them before the file gets new ones. */
static bool restore_all(struct writer *writer, struct failure *failure) {
  struct waypoints *waypoints = &writer->store->waypoints;
  if (!restore(writer, UINT64_MAX, failure)) return false;
  writer->next_waypoint = 0;
  if (!waypoints->count) return true;
  waypoints_cut(waypoints, 0);
  return saves_replace(writer, NULL, failure);
}

/* Whether replays still work with this last rare heap.  It must lie in the head, and each waypoint
 * after the head must be long enough for it. */
static bool can_replay(const struct store *store, uint64_t last_rare) {
  const struct manifest *table = &store->table;
  uint64_t head = table->extent.dropped_to ? table->extent.dropped_from : end_segments(last_rare);
  for (size_t i = 0; i < store->waypoints.count; i++)
    if (store->waypoints.at[i].heap > head * SEGMENT_HEAPS &&
        store->waypoints.at[i].length < table->game.largest_take + last_rare)
      return false;
  return last_rare < head * SEGMENT_HEAPS;
}

bool window_prepare(struct writer *writer, const struct tally *tally, uint64_t *depth,
                    struct failure *failure) {
  struct manifest *table = &writer->store->table;
  struct rare_class class;
  if (!class_best(&table->game, tally, &class, failure)) return false;
  uint64_t last_rare = class_invariants(&table->game, tally, class).last_rare;
  if (last_rare > writer->last_rare && !can_replay(writer->store, last_rare) &&
      !restore_all(writer, failure))
    return false;
  if (table->extent.dropped_to) table->class = class;
  writer->last_rare = last_rare;
  *depth = most(*depth, last_rare);
  return true;
}

/* Dropping */

bool window_add_waypoint(struct store *store, struct waypoints *waypoints, uint64_t segment,
                         uint64_t length, struct failure *failure) {
  struct digest leg = {0};
  struct tally tally = {0};
  bool done = fetch_hashes(store, waypoints_last_segment(waypoints), segment, &leg, failure) &&
              store_tally_at(store, segment * SEGMENT_HEAPS, &tally, failure) &&
              waypoints_add(waypoints, length, fetch_waypoint_source(store), &tally,
                            digest_result(leg, NULL), failure);
  tally_free(&tally);
  return done;
}

/* Adds the waypoints that are due after the head.  As a rule that is one at the table's end, or
 * none; but a table that has just become a window needs them all. */
static bool add_waypoints(struct writer *writer, uint64_t head, struct failure *failure) {
  const struct manifest *table = &writer->store->table;
  uint64_t length = waypoint_length(&table->game, writer->last_rare);
  uint64_t size = waypoint_size(length, &table->whole), *next = &writer->next_waypoint;
  uint64_t last = waypoints_last_segment(&writer->store->waypoints);
  for (*next = most(*next, most(most(head, table->extent.dropped_to), last) + 1);
       *next <= sealed_segments(table->extent); ++*next)
    if (*next * SEGMENT_HEAPS % waypoint_spacing(*next * SEGMENT_HEAPS, length, size) == 0 &&
        !window_add_waypoint(writer->store, &writer->store->waypoints, *next, length, failure))
      return false;
  return true;
}

/* Removes the file of a segment that was just dropped, unless one of the two saves has it. */
static bool discard(struct writer *writer, uint64_t segment, struct failure *failure) {
  struct slot *slot = recent_find(&writer->store->recent, segment);
  if (slot && slot->deferred) {
    slot->deferred = false;
    return true;
  }
  return has_segment_file(writer->saves.latest, segment) ||
         has_segment_file(writer->saves.previous, segment) ||
         durable_remove(segment_path(writer->store->folder, segment).text, failure);
}

bool window_fit(struct writer *writer, struct failure *failure) {
  struct manifest *table = &writer->store->table;
  uint64_t head = head_size(table), to = tail_start(table, head);
  if (!restore(writer, head, failure) || !add_waypoints(writer, head, failure)) return false;
  uint64_t from = most(head, table->extent.dropped_to);
  if (to > from && !set_dropped(writer->store, head, to, failure)) return false;
  for (; from < to; from++)
    if (!discard(writer, from, failure)) return false;
  return true;
}

bool window_set_keep(struct writer *writer, enum keep keep, struct failure *failure) {
  struct store *store = writer->store;
  struct manifest *table = &store->table;
  if (!writer_may_change(writer, failure)) return false;
  if (keep == KEEP_ALL && !restore_all(writer, failure)) return false;
  if (keep != table->keep) {
    if (!writer_changed(writer, recent_flush(&store->recent, failure))) return false;
    table->keep = keep;
    store_update_facts(store);
  }
  return keep == KEEP_ALL || (window_prepare(writer, &table->whole, &table->depth, failure) &&
                              window_fit(writer, failure));
}

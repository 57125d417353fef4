#include "store/rewind.h"

#include <stdlib.h>

#include "store/rebuild.h"
#include "store/store.h"

/* Shortens the table to the heaps of `tally`, which the manifest then owns. */
static bool cut_manifest(struct manifest *table, struct tally tally, struct failure *failure) {
  struct extent *extent = &table->extent;
  uint64_t heaps = extent->heaps = tally.to;
  tally_free(&table->whole);
  table->whole = tally;
  table->depth = least(table->depth, heaps);
  table->depth_from = least(table->depth_from, heaps);
  while (table->kept_count && table->kept[table->kept_count - 1].to > heaps)
    tally_free(&table->kept[--table->kept_count]);
  if (table->proved_at > heaps) {
    table->period = (struct periodicity){0};
    table->proved_at = 0;
  }
  if (sealed_segments(*extent) >= extent->dropped_to) return true;
  tally_free(&table->dropped);
  extent->dropped_to = sealed_segments(*extent);
  if (extent->dropped_to > extent->dropped_from)
    return tally_append(&table->dropped, &table->whole, failure);
  extent->dropped_from = extent->dropped_to = 0;
  table->class = (struct rare_class){0};
  return true;
}

/* `tail` holds the values that follow the last sealed segment of the shorter table. */
static bool cut(struct writer *writer, struct tally tally, const uint16_t *tail,
                struct failure *failure) {
  struct store *store = writer->store;
  struct manifest *table = &store->table;
  if (!cut_manifest(table, tally, failure)) return false;
  uint64_t sealed = sealed_segments(table->extent);
  writer->last_rare = writer->next_waypoint = 0;
  waypoints_cut(&store->waypoints, waypoints_up_to(&store->waypoints, table->extent.heaps));
  store_clear_caches(store);
  recent_reset(&store->recent);
  struct slot *slot = recent_find_or_add(&store->recent, sealed, failure);
  if (slot) put_bytes((uint8_t *)slot->values, tail, tail_heaps(table->extent) * sizeof *tail);
  return slot && hash_list_cut(&store->hashes, sealed, failure);
}

/* Whether a table of `sealed` segments can do without the unlisted hashes.  If it has any unlisted
 * segment, it needs a waypoint after them all, and DIGEST_STRIPE more hashes for its digest. */
static bool may_stay_unlisted(const struct store *store, uint64_t sealed) {
  const struct unlisted *unlisted = &store->hashes.unlisted;
  uint64_t last_waypoint = waypoints_floor(&store->waypoints, sealed * SEGMENT_HEAPS);
  return hash_list_has(&store->hashes, 0, sealed) ||
         (sealed >= unlisted->to + DIGEST_STRIPE && last_waypoint >= unlisted->to * SEGMENT_HEAPS);
}

bool rewind_table(struct writer *writer, uint64_t heaps, struct failure *failure) {
  struct store *store = writer->store;
  uint64_t sealed = heaps / SEGMENT_HEAPS;
  size_t rest = is_dropped(store->table.extent, sealed) ? 0 : heaps % SEGMENT_HEAPS;
  heaps = sealed * SEGMENT_HEAPS + rest;
  uint16_t *tail = malloc(rest * sizeof *tail + 1);
  if (!tail) return fail_for_memory(store->folder, failure);
  struct tally tally = {0};
  bool ready = writer_changed(writer, recent_flush(&store->recent, failure)) &&
               store_tally_at(store, heaps, &tally, failure) &&
               store_read(store, heaps - rest, heaps, tail, failure) &&
               (may_stay_unlisted(store, sealed) || rebuild_hashes(store, sealed, false, failure));
  if (!ready) tally_free(&tally);
  bool done = ready && writer_changed(writer, cut(writer, tally, tail, failure));
  free(tail);
  return done;
}

/* Making a table shorter, without deleting what it held. */
#include "store/state.h"

bool store_shorten(struct store *store, uint64_t heaps, struct stop stop, struct failure *failure) {
  struct manifest *table = &store->table;
  heaps = window_allows(table->extent, heaps);
  uint64_t tail_start = heaps - heaps % SEGMENT_HEAPS;
  bool same_tail = heaps / SEGMENT_HEAPS == sealed_segments(table->extent);
  struct tally tally;
  if (!sealer_wait(&store->sealer, failure) || !store_tally_at(store, heaps, stop, &tally, failure))
    return false;
  if (!same_tail && !store_read(store, tail_start, heaps, store->tail, failure)) {
    tally_free(&tally);
    return false;
  }
  tally_free(&table->whole);
  table->whole = tally;
  table->extent.heaps = heaps;
  if (heaps < table->dropped.to) {
    tally_free(&table->dropped);
    table->extent.dropped_from = table->extent.dropped_to = 0;
  }
  while (table->kept_count && table->kept[table->kept_count - 1].to > heaps)
    tally_free(&table->kept[--table->kept_count]);
  if (table->proved_at > heaps) store_claim_period(store, (struct periodicity){0}, 0);
  for (int i = 0; i < CACHED_SEGMENTS; i++) store->cache[i].segment = NO_SEGMENT;
  store->sealer.segment = NO_SEGMENT;
  store_update_facts(store);
  return true;
}

/* Saved twice, so that falling back on the previous save cannot bring the old heaps back. */
bool store_replace_saves(struct store *store, const char *aside, struct failure *failure) {
  for (int save = 0; save < 2; save++)
    if (!store_commit(store, failure)) return false;
  return folder_sweep(store->folder, store->latest, store->previous, aside, failure);
}

bool store_rewind(struct store *store, uint64_t heaps, struct stop stop, struct failure *failure) {
  if (heaps >= store->table.extent.heaps) return true;
  struct path aside;
  return store_may_change(store, failure) && store_shorten(store, heaps, stop, failure) &&
         folder_make_aside(store->folder, &aside, failure) &&
         store_copy_manifest(store, path_in(aside.text, MANIFEST).text, failure) &&
         store_replace_saves(store, aside.text, failure);
}

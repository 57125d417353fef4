#include "store/rewind.h"

#include <stdlib.h>

#include "base/arithmetic.h"
#include "store/fetch.h"
#include "store/save.h"
#include "store/window.h"

/* Takes over `tally`; `tail` holds the values of its last, short segment. */
static bool cut(struct store *store, struct tally tally, const uint16_t *tail,
                struct failure *failure) {
  struct manifest *table = &store->table;
  uint64_t heaps = tally.to;
  tally_free(&table->whole);
  table->whole = tally;
  table->extent.heaps = heaps;
  table->depth = least(table->depth, heaps);
  table->depth_from = least(table->depth_from, heaps);
  store->segment_depth = table->depth;
  store->last_rare = 0;
  while (table->kept_count && table->kept[table->kept_count - 1].to > heaps)
    tally_free(&table->kept[--table->kept_count]);
  if (table->proved_at > heaps) store_claim_period(store, (struct periodicity){0}, 0);
  /* One at the start of the short segment is added again when that fills. */
  uint64_t sealed = sealed_segments(table->extent);
  waypoints_cut(&store->waypoints,
                sealed ? waypoints_up_to(&store->waypoints, sealed * SEGMENT_HEAPS - 1) : 0);
  state_forget(store);
  recent_reset(&store->recent, table->keep == KEEP_WINDOW);
  struct slot *slot = recent_claim(&store->recent, sealed, failure);
  if (slot) put_bytes((uint8_t *)slot->values, tail, tail_heaps(table->extent) * sizeof *tail);
  return slot && hash_list_cut(&store->hashes, sealed, failure);
}

bool store_shorten(struct store *store, uint64_t heaps, struct failure *failure) {
  if (is_dropped(store->table.extent, heaps / SEGMENT_HEAPS)) heaps -= heaps % SEGMENT_HEAPS;
  size_t rest = heaps % SEGMENT_HEAPS;
  uint16_t *tail = malloc(rest * sizeof *tail + 1);
  if (!tail) return state_out_of_memory(store, failure);
  struct tally tally = {0};
  bool ready = state_changed(store, recent_flush(&store->recent, failure)) &&
               store_tally_at(store, heaps, store->watch.stop, &tally, failure) &&
               fetch_values(store, heaps - rest, heaps, tail, failure) &&
               window_move_back(store, heaps, failure);
  if (!ready) tally_free(&tally);
  bool done = ready && state_changed(store, cut(store, tally, tail, failure));
  free(tail);
  return done;
}

bool store_rewind(struct store *store, uint64_t heaps, struct stop stop, struct failure *failure) {
  if (heaps >= store->table.extent.heaps) return true;
  struct path aside;
  if (stop.asked) store->watch.stop = stop;
  return state_may_change(store, failure) && store_shorten(store, heaps, failure) &&
         state_changed(store, folder_make_aside(store->folder, &aside, failure) &&
                                  store_copy_aside(store, aside.text, failure) &&
                                  store_replace_saves(store, aside.text, failure));
}

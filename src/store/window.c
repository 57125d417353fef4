/* `keep: window`: which segments may be dropped, and dropping them. */
#include "game/class.h"
#include "store/durable.h"
#include "store/state.h"

enum { LEAST_HEAD = 4 }; /* in segments */

uint64_t window_allows(struct extent extent, uint64_t heaps) {
  uint64_t head = extent.dropped_from * SEGMENT_HEAPS;
  bool too_little_left = heaps > head && heaps < extent.dropped_to * SEGMENT_HEAPS + head;
  return too_little_left ? head : heaps;
}

/* How many segments it takes to cover the rare heaps of the sparsest class. */
static bool rare_segments(const struct manifest *table, uint64_t *segments,
                          struct failure *failure) {
  struct rare_class class;
  if (!class_best(&table->game, &table->whole, &class, failure)) return false;
  struct invariants invariants = class_invariants(&table->game, &table->whole, class);
  *segments = invariants.rare_count ? invariants.last_rare / SEGMENT_HEAPS + 1 : 0;
  return true;
}

static bool drop_segment(struct store *store, uint64_t segment, struct stop stop,
                         struct failure *failure) {
  struct manifest *table = &store->table;
  uint64_t first = segment * SEGMENT_HEAPS;
  struct tally tally = {.from = first, .to = first};
  bool counted = store_count(store, first + SEGMENT_HEAPS, stop, &tally, failure) &&
                 tally_append(&table->dropped, &tally, failure);
  tally_free(&tally);
  if (!counted) return false;
  table->extent.dropped_from = table->dropped.from / SEGMENT_HEAPS;
  table->extent.dropped_to = segment + 1;
  store_update_facts(store);
  return has_segment_file(store->latest, segment) || has_segment_file(store->previous, segment) ||
         durable_remove(segment_path(store->folder, segment).text, failure);
}

bool store_drop(struct store *store, struct stop stop, struct failure *failure) {
  if (store->table.keep != KEEP_WINDOW) return true;
  uint64_t rare;
  if (!store_may_change(store, failure) || !rare_segments(&store->table, &rare, failure))
    return false;
  struct extent extent = store->table.extent;
  uint64_t head = extent.dropped_to ? extent.dropped_from : rare > LEAST_HEAD ? rare : LEAST_HEAD;
  if (rare > head) return true;
  /* The segment that the kept tail has over the head lets a table lose its last one to damage. */
  for (uint64_t segment = extent.dropped_to ? extent.dropped_to : head;
       segment + 1 + head + 1 <= sealed_segments(extent); segment++)
    if (!drop_segment(store, segment, stop, failure)) return false;
  return true;
}

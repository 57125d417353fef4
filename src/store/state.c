#include "store/state.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct store *state_create(const char *folder, struct failure *failure) {
  size_t length = strlen(folder);
  while (length > 1 && folder[length - 1] == '/') length--;
  if (length == 0 || length > LONGEST_FOLDER) {
    failure_set(failure, STATUS_USAGE, "a table's path is %s", length ? "too long" : "empty");
    return NULL;
  }
  struct store *store = calloc(1, sizeof *store);
  if (store) {
    store->lock = -1;
    store->recent.folder = store->folder = strndup(folder, length);
    recent_reset(&store->recent, false);
    bool whole = store->folder;
    for (int i = 0; i < CACHED_SEGMENTS; i++) {
      store->cache[i] = (struct cached){NO_SEGMENT, segment_allocate()};
      whole = whole && store->cache[i].values;
    }
    if (whole) return store;
    state_free(store);
  }
  failure_set(failure, STATUS_RESOURCES, "out of memory for the table %s", folder);
  return NULL;
}

void state_forget(struct store *store) {
  for (int i = 0; i < CACHED_SEGMENTS; i++) store->cache[i].segment = NO_SEGMENT;
  legs_free(&store->legs);
  tally_free(&store->counted);
}

void state_free(struct store *store) {
  recent_free(&store->recent); /* first, as nothing may be written without the lock */
  if (store->lock >= 0) close(store->lock);
  state_forget(store);
  for (int i = 0; i < CACHED_SEGMENTS; i++) free(store->cache[i].values);
  codec_free(&store->codec);
  hash_list_free(&store->hashes);
  waypoints_free(&store->waypoints);
  manifest_free(&store->table);
  free(store->confirmed.hashes);
  free(store->folder);
  free(store);
}

void state_update_facts(struct store *store) {
  const struct manifest *table = &store->table;
  store->facts = (struct store_facts){
      .folder = store->folder,
      .game = table->game,
      .keep = table->keep,
      .certificate = table->certificate,
      .heaps = table->extent.heaps,
      .saved_heaps = store->latest.heaps,
      .dropped_from = table->extent.dropped_from * SEGMENT_HEAPS,
      .dropped_to = table->extent.dropped_to * SEGMENT_HEAPS,
      .period = table->period,
      .proved_at = table->proved_at,
      .depth = table->depth,
      .lost_heaps = store->facts.lost_heaps,
  };
}

bool state_out_of_memory(const struct store *store, struct failure *failure) {
  return fail(failure, STATUS_RESOURCES, "out of memory for the table %s", store->folder);
}

bool state_may_change(const struct store *store, struct failure *failure) {
  if (store->lock < 0)
    return fail(failure, STATUS_USAGE, "%s was opened only to read", store->folder);
  return !store->broken ||
         fail(failure, STATUS_RESOURCES,
              "%s cannot be saved after a failed write; its last save stands", store->folder);
}

bool state_changed(struct store *store, bool done) {
  store->broken |= !done;
  state_update_facts(store);
  return done;
}

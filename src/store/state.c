#include "store/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "store/manifest_file.h"

struct store *store_create(const char *folder, struct failure *failure) {
  size_t length = strlen(folder);
  while (length > 1 && folder[length - 1] == '/') length--;
  if (length == 0 || length > LONGEST_FOLDER) {
    failure_set(failure, STATUS_USAGE, "a table's path is %s", length ? "too long" : "empty");
    return NULL;
  }
  struct store *store = calloc(1, sizeof *store);
  if (store) {
    (void)snprintf(store->folder, sizeof store->folder, "%.*s", (int)length, folder);
    store->hashes.journal.path = path_in(store->folder, HASHES);
    store->waypoints.journal.path = path_in(store->folder, WAYPOINTS);
    store->recent.folder = store->folder;
    store->recent.keep = &store->table.keep;
    recent_reset(&store->recent);
    for (int i = 0; i < 2; i++)
      store->cache[i] = (struct cached_segment){NO_SEGMENT, segment_allocate()};
    if (store->cache[0].values && store->cache[1].values) return store;
  }
  store_free(store);
  file_no_memory(folder, failure);
  return NULL;
}

void store_free(struct store *store) {
  if (!store) return;
  recent_free(&store->recent);
  store_clear_caches(store);
  for (int i = 0; i < 2; i++) free(store->cache[i].values);
  free(store->checked_leg.hashes);
  codec_free(&store->codec);
  journal_close(&store->hashes.journal);
  waypoints_free(&store->waypoints);
  manifest_free(&store->table);
  free(store);
}

void store_clear_caches(struct store *store) {
  store->cache[0].segment = store->cache[1].segment = NO_SEGMENT;
  replays_free(&store->replays);
  tally_free(&store->counted);
  store->checked_leg.to = 0;
}

void store_release_caches(struct store *store) {
  store_clear_caches(store);
  for (int i = 0; i < 2; i++) segment_release(store->cache[i].values);
  codec_free(&store->codec);
}

void store_update_facts(struct store *store) {
  const struct manifest *table = &store->table;
  store->facts = (struct store_facts){
      .folder = store->folder,
      .game = table->game,
      .keep = table->keep,
      .certificate = table->certificate,
      .heaps = table->extent.heaps,
      .saved_heaps = store->has_writer ? store->facts.saved_heaps : table->extent.heaps,
      .dropped_from = table->extent.dropped_from * SEGMENT_HEAPS,
      .dropped_to = table->extent.dropped_to * SEGMENT_HEAPS,
      .period = table->period,
      .proved_at = table->proved_at,
      .depth = table->depth,
  };
}

bool store_flush_lists(struct store *store, struct failure *failure) {
  struct manifest *table = &store->table;
  table->digest = digest_result(store->hashes.all, manifest_tail_hash(table));
  table->unlisted = store->hashes.unlisted;
  table->waypoints = waypoints_describe(&store->waypoints);
  return journal_flush(&store->hashes.journal, failure) &&
         journal_flush(&store->waypoints.journal, failure);
}

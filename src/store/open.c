/* Opening and closing a store. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/durable.h"
#include "store/state.h"

bool store_out_of_memory(const struct store *store, struct failure *failure) {
  return fail(failure, STATUS_RESOURCES, "out of memory for the table %s", store->folder);
}

void store_update_facts(struct store *store) {
  const struct manifest *table = &store->table;
  store->facts = (struct store_facts){
      .folder = store->folder,
      .game = table->game,
      .keep = table->keep,
      .heaps = table->extent.heaps,
      .saved_heaps = store->latest.heaps,
      .dropped_from = table->extent.dropped_from * SEGMENT_HEAPS,
      .dropped_to = table->extent.dropped_to * SEGMENT_HEAPS,
      .period = table->period,
      .proved_at = table->proved_at,
      .lost_heaps = store->facts.lost_heaps,
  };
}

void store_close(struct store *store) {
  if (!store) return;
  sealer_free(&store->sealer); /* first, as nothing may be written without the lock */
  if (store->lock >= 0) close(store->lock);
  for (int i = 0; i < CACHED_SEGMENTS; i++) free(store->cache[i].values);
  codec_free(&store->codec);
  manifest_free(&store->table);
  free(store->tail);
  free(store->folder);
  free(store);
}

static struct store *create(const char *folder, struct failure *failure) {
  size_t length = strlen(folder);
  while (length > 1 && folder[length - 1] == '/') length--;
  if (length == 0 || length > LONGEST_FOLDER) {
    failure_set(failure, STATUS_USAGE, "a table's path is %s", length ? "too long" : "empty");
    return NULL;
  }
  struct store *store = calloc(1, sizeof *store);
  if (store) {
    store->lock = -1;
    store->folder = strndup(folder, length);
    store->tail = malloc(SEGMENT_HEAPS * sizeof *store->tail);
    store->sealer.segment = NO_SEGMENT;
    store->sealer.values = malloc(SEGMENT_HEAPS * sizeof *store->tail);
    bool whole = store->folder && store->tail && store->sealer.values;
    for (int i = 0; i < CACHED_SEGMENTS; i++) {
      store->cache[i] = (struct cached){NO_SEGMENT, malloc(SEGMENT_HEAPS * sizeof(uint16_t))};
      whole = whole && store->cache[i].values;
    }
    if (whole) return store;
  }
  store_close(store);
  failure_set(failure, STATUS_RESOURCES, "out of memory for the table %s", folder);
  return NULL;
}

static struct store *opened(struct store *store, bool done) {
  if (done) {
    store_update_facts(store);
    return store;
  }
  store_close(store);
  return NULL;
}

/* Want of permission counts as there, so that the reader goes on to name that cause. */
static bool may_exist(const char *path) { return access(path, F_OK) == 0 || errno == EACCES; }

bool store_exists(const char *folder) {
  return may_exist(path_in(folder, MANIFEST).text) ||
         may_exist(path_in(folder, PREVIOUS_MANIFEST).text);
}

/* A run beside us removes a tail two saves on, so a missing one is a fault only if the manifest
 * has stayed the same. */
static bool load_latest(struct store *store, struct failure *failure) {
  if (!store_exists(store->folder))
    return fail(failure, STATUS_USAGE,
                "%s is not a table: it has no manifest; a table is a folder such as "
                "checkpoints/0.007",
                store->folder);
  for (bool again = false;; again = true) {
    uint64_t tried = store->latest.generation;
    manifest_free(&store->table);
    enum finding finding =
        manifest_read(path_in(store->folder, MANIFEST).text, &store->table, failure);
    if (finding != FILE_SOUND) return store_advise(finding, failure);
    store->latest = store->table.extent;
    if (!tail_heaps(store->latest)) return true;
    finding =
        store_read_file(store, &store->table, sealed_segments(store->latest), store->tail, failure);
    if (finding != FILE_MISSING || (again && store->latest.generation == tried))
      return store_advise(finding, failure);
  }
}

struct store *store_open(const char *folder, struct failure *failure) {
  struct store *store = create(folder, failure);
  return opened(store, store && load_latest(store, failure));
}

/* Looks before the lock is taken, so that a refused folder does not even gain a lock file. */
static bool is_ours(const char *folder, const char *name, const struct game *game,
                    struct failure *failure) {
  struct manifest manifest;
  enum finding finding = manifest_read(path_in(folder, name).text, &manifest, failure);
  if (finding != FILE_SOUND) return finding != FILE_REFUSED;
  bool ours = strcmp(manifest.game.name, game->name) == 0 ||
              fail(failure, STATUS_RESOURCES,
                   "%s/%s is of the game %s, not %s; move it, or use another checkpoints folder",
                   folder, name, manifest.game.name, game->name);
  manifest_free(&manifest);
  return ours;
}

static bool start_table(struct store *store, const struct game *game, enum keep keep,
                        struct failure *failure) {
  bool has_values;
  if (!folder_has_values(store->folder, &has_values, failure)) return false;
  if (has_values)
    return fail(failure, STATUS_RESOURCES,
                "%s has values but no manifest, so nothing in it can be trusted; restore the "
                "manifest, or move the folder away to start again",
                store->folder);
  store->table = (struct manifest){
      .game = *game, .keep = keep, .hashes = calloc(1, HASH_SIZE), .record = json_object()};
  if (!store->table.hashes || !store->table.record) return store_out_of_memory(store, failure);
  /* Saved while empty, so that segments without a manifest always mean damage. */
  return store_commit(store, failure);
}

struct store *store_open_to_write(const char *folder, const struct game *game,
                                  struct store_settings settings, struct failure *failure) {
  struct store *store = create(folder, failure);
  if (!store) return NULL;
  folder = store->folder;
  return opened(store,
                durable_make_folder(folder, failure) && is_ours(folder, MANIFEST, game, failure) &&
                    is_ours(folder, PREVIOUS_MANIFEST, game, failure) &&
                    folder_lock(folder, &store->lock, failure) &&
                    (store_exists(folder) ? store_recover(store, settings, failure)
                                          : start_table(store, game, settings.keep, failure)) &&
                    durable_make_folder(path_in(folder, SEGMENTS).text, failure));
}

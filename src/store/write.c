/* Growing a table, and saving it. */
#include <stdlib.h>
#include <string.h>

#include "store/durable.h"
#include "store/state.h"

bool store_may_change(const struct store *store, struct failure *failure) {
  if (store->lock < 0)
    return fail(failure, STATUS_USAGE, "%s was opened only to read", store->folder);
  return !store->broken ||
         fail(failure, STATUS_RESOURCES,
              "%s cannot be saved after a failed write; its last save stands", store->folder);
}

static bool end_change(struct store *store, bool done) {
  store->broken = !done;
  store_update_facts(store);
  return done;
}

static bool seal(struct store *store, uint64_t segment, struct failure *failure) {
  struct hash *hashes = realloc(store->table.hashes, (segment + 2) * sizeof *hashes);
  if (!hashes) return store_out_of_memory(store, failure);
  store->table.hashes = hashes;
  hashes[segment] = hash_values(store->tail, SEGMENT_HEAPS);
  hashes[segment + 1] = (struct hash){0};
  if (!sealer_wait(&store->sealer, failure)) return false;
  store->segments_unsynced = true;
  sealer_start(&store->sealer, store->folder, segment, &store->tail);
  return true;
}

static bool extend(struct store *store, struct source source, uint64_t to,
                   struct failure *failure) {
  struct extent *extent = &store->table.extent;
  if (to > STORE_MAX_HEAPS)
    return fail(failure, STATUS_RESOURCES, "a table holds at most 2^48 heaps");
  while (extent->heaps < to) {
    uint64_t segment = sealed_segments(*extent), full = (segment + 1) * SEGMENT_HEAPS;
    uint64_t end = to < full ? to : full;
    if (!source.read(source.context, extent->heaps, end, store->tail + tail_heaps(*extent),
                     failure) ||
        (end == full && !seal(store, segment, failure)))
      return false;
    extent->heaps = end;
  }
  return true;
}

struct array {
  uint64_t first;
  const uint16_t *values;
};

static bool read_array(void *context, uint64_t from, uint64_t to, uint16_t *values,
                       struct failure *failure) {
  (void)failure;
  const struct array *array = context;
  memcpy(values, array->values + (from - array->first), (to - from) * sizeof *values);
  return true;
}

bool store_append(struct store *store, const uint16_t *values, uint64_t count,
                  struct failure *failure) {
  if (!store_may_change(store, failure)) return false;
  struct array array = {store->table.extent.heaps, values};
  return end_change(
      store, extend(store, (struct source){read_array, &array}, array.first + count, failure) &&
                 tally_add(&store->table.whole, values, count, failure));
}

bool store_catch_up(struct store *store, struct source values, const struct tally *tally,
                    struct failure *failure) {
  if (!store_may_change(store, failure)) return false;
  if (tally->to <= store->table.extent.heaps) return true;
  tally_free(&store->table.whole);
  return end_change(store, tally_append(&store->table.whole, tally, failure) &&
                               extend(store, values, tally->to, failure));
}

bool store_keep_tally(struct store *store, uint64_t heaps, struct stop stop,
                      struct failure *failure) {
  struct manifest *table = &store->table;
  size_t place = 0;
  while (place < table->kept_count && table->kept[place].to < heaps) place++;
  if (place < table->kept_count && table->kept[place].to == heaps) return true;
  struct tally *kept = realloc(table->kept, (table->kept_count + 1) * sizeof *kept), tally;
  if (!kept) return store_out_of_memory(store, failure);
  table->kept = kept;
  if (!store_tally_at(store, heaps, stop, &tally, failure)) return false;
  memmove(kept + place + 1, kept + place, (table->kept_count++ - place) * sizeof *kept);
  kept[place] = tally;
  return true;
}

void store_claim_period(struct store *store, struct periodicity period, uint64_t proved_at) {
  store->table.period = period.period ? period : (struct periodicity){0};
  store->table.proved_at = period.period ? proved_at : 0;
  store_update_facts(store);
}

bool store_copy_manifest(const struct store *store, const char *path, struct failure *failure) {
  struct bytes file;
  enum finding finding = manifest_read_bytes(path_in(store->folder, MANIFEST).text, &file, failure);
  bool done = finding == FILE_SOUND ? durable_place(path, file.data, file.size, failure)
                                    : finding != FILE_REFUSED;
  free(file.data);
  return done;
}

static bool write_tail(struct store *store, struct failure *failure) {
  struct extent extent = store->table.extent;
  uint64_t segment = sealed_segments(extent);
  if (!tail_heaps(extent)) return true;
  store->table.hashes[segment] = hash_values(store->tail, tail_heaps(extent));
  return segment_write(&store->sealer.codec, tail_path(store->folder, extent.generation).text,
                       segment * SEGMENT_HEAPS, store->tail, tail_heaps(extent), failure);
}

/* The old manifest is copied, not renamed, so that a reader always finds one. */
bool store_commit(struct store *store, struct failure *failure) {
  if (!store_may_change(store, failure)) return false;
  const char *folder = store->folder;
  store->table.extent.generation++;
  bool done =
      sealer_wait(&store->sealer, failure) &&
      (!store->segments_unsynced || durable_sync_folder(path_in(folder, SEGMENTS).text, failure)) &&
      write_tail(store, failure) &&
      store_copy_manifest(store, path_in(folder, PREVIOUS_MANIFEST).text, failure) &&
      durable_sync_folder(folder, failure) &&
      manifest_write(path_in(folder, MANIFEST).text, &store->table, failure) &&
      durable_sync_folder(folder, failure);
  if (done) {
    store->segments_unsynced = false;
    store->previous = store->latest;
    store->latest = store->table.extent;
  }
  return end_change(store, done);
}

bool store_save(struct store *store, struct failure *failure) {
  return store_commit(store, failure) &&
         folder_sweep(store->folder, store->latest, store->previous, NULL, failure);
}

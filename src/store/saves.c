#include "store/saves.h"

#include "base/durable.h"
#include "store/manifest_file.h"
#include "store/rebuild.h"

bool writer_may_change(const struct writer *writer, struct failure *failure) {
  return !writer->broken || fail(failure, STATUS_RESOURCES,
                                 "%s cannot be saved after a failed write; its last save stands",
                                 writer->store->folder);
}

bool writer_changed(struct writer *writer, bool done) {
  writer->broken |= !done;
  writer->store->facts.saved_heaps = writer->saves.latest.heaps;
  store_update_facts(writer->store);
  return done;
}

static bool write_values_and_lists(struct store *store, struct failure *failure) {
  struct manifest *table = &store->table;
  uint64_t last = sealed_segments(table->extent);
  size_t count = tail_heaps(table->extent);
  const uint16_t *tail = count ? recent_find(&store->recent, last)->values : NULL;
  table->tail_hash = count ? hash_values(tail, count) : (struct hash){0};
  return recent_flush(&store->recent, failure) && store_flush_lists(store, failure) &&
         (!count || segment_write(&store->recent.task[0].codec,
                                  saved_file(store->folder, table->extent, last), tail, failure));
}

/* The old manifest is copied, not renamed, so that a reader always finds one.  The folder must be
 * synced before the new manifest names its files.  The copy does that, if there is one to make. */
static bool replace_manifest(const struct store *store, struct failure *failure) {
  struct path latest = path_in(store->folder, MANIFEST);
  enum finding copied =
      file_copy(latest.text, UINT64_MAX, path_in(store->folder, PREVIOUS_MANIFEST).text, failure);
  if (copied == FILE_ERROR) return false;
  return (copied == FILE_SOUND || durable_sync_folder(store->folder, failure)) &&
         manifest_write(latest.text, &store->table, failure) &&
         durable_sync_folder(store->folder, failure);
}

bool saves_add(struct writer *writer, struct failure *failure) {
  if (!writer_may_change(writer, failure)) return false;
  struct store *store = writer->store;
  store->table.extent.generation++;
  /* A window's slots leave it the memory either to read files or to write them, and not both. */
  bool window = store->table.keep == KEEP_WINDOW;
  if (window) store_release_caches(store);
  bool done = write_values_and_lists(store, failure) && replace_manifest(store, failure);
  if (done && window) codec_free(&store->recent.task[0].codec);
  if (done) writer->saves = (struct saves){store->table.extent, writer->saves.latest};
  return writer_changed(writer, done);
}

static bool copy_aside(const char *folder, const char *aside, struct failure *failure) {
  static const char *const NAMES[] = {MANIFEST, HASHES, WAYPOINTS};
  for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
    if (file_copy(path_in(folder, NAMES[i]).text, UINT64_MAX, path_in(aside, NAMES[i]).text,
                  failure) == FILE_ERROR)
      return false;
  return true;
}

bool saves_replace(struct writer *writer, const char *aside, struct failure *failure) {
  const char *folder = writer->store->folder;
  bool done =
      (!aside || copy_aside(folder, aside, failure)) && rebuild_commit(writer->store, failure);
  for (int save = 0; done && save < 2; save++) done = saves_add(writer, failure);
  done = done && durable_remove(path_in(folder, PREVIOUS_HASHES).text, failure) &&
         folder_prune(folder, writer->saves, aside, failure);
  return writer_changed(writer, done);
}

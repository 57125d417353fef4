#include "store/recover.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/durable.h"
#include "store/fetch.h"
#include "store/manifest_file.h"
#include "store/older.h"
#include "store/rebuild.h"
#include "store/rewind.h"

/* Checking so many segments takes seconds, and silence would look like a hang. */
enum { MANY_SEGMENTS = 512 };

/* One of the two manifests, as it was found. */
struct save {
  struct manifest manifest;
  enum finding finding;
  struct failure fault; /* unless it is sound */
};

struct recovery {
  struct writer *writer;
  struct store *store;
  struct writer_settings settings;
  struct save latest, previous;
  uint64_t sound_heaps; /* the heaps of store->table that come before its first bad file */
  bool found_faults, lost_waypoints;
};

static void tell(const struct recovery *recovery, const char *message) {
  if (recovery->settings.notice) recovery->settings.notice(recovery->settings.context, message);
}

/* Reports a damaged or missing file.  Returns false for FILE_ERROR, which ends the recovery. */
static bool note(struct recovery *recovery, enum finding finding, const struct failure *fault) {
  if (finding == FILE_MISSING || finding == FILE_DAMAGED) {
    recovery->found_faults = true;
    tell(recovery, fault->message);
  }
  return finding != FILE_ERROR;
}

/* Checking */

static bool read_save(struct path path, struct save *save, struct failure *failure) {
  save->finding = manifest_read(path.text, &save->manifest, failure);
  if (save->finding != FILE_SOUND) save->fault = *failure;
  return save->finding != FILE_ERROR;
}

static bool read_manifests(struct recovery *recovery, struct failure *failure) {
  const char *folder = recovery->store->folder;
  struct save *latest = &recovery->latest, *previous = &recovery->previous;
  if (!read_save(path_in(folder, MANIFEST), latest, failure) ||
      !read_save(path_in(folder, PREVIOUS_MANIFEST), previous, failure))
    return false;
  if (latest->finding != FILE_SOUND && previous->finding != FILE_SOUND)
    return fail(failure, STATUS_RESOURCES,
                "%s, and %s; no save can be trusted, and nothing was changed; restore a manifest, "
                "or move the folder away to start again",
                latest->fault.message, previous->fault.message);
  recovery->writer->saves = (struct saves){latest->manifest.extent, previous->manifest.extent};
  bool first_save = previous->finding == FILE_MISSING && latest->manifest.extent.generation == 1;
  note(recovery, latest->finding, &latest->fault);
  if (!first_save) note(recovery, previous->finding, &previous->fault);
  return true;
}

/* Moves a save's manifest into the store, and opens its waypoints and hashes. */
static bool use_save(struct recovery *recovery, struct save *save, struct failure *failure) {
  struct store *store = recovery->store;
  struct manifest *table = &store->table;
  manifest_free(table);
  *table = save->manifest;
  save->manifest = (struct manifest){0};
  store_clear_caches(store);
  enum finding finding = waypoints_open(&store->waypoints, store->folder, table, failure);
  if (finding == FILE_SOUND) finding = waypoints_load(&store->waypoints, table, failure);
  if (!note(recovery, finding, failure)) return false;
  recovery->lost_waypoints = finding != FILE_SOUND;
  if (recovery->lost_waypoints) waypoints_free(&store->waypoints);

  finding = hash_list_open(&store->hashes, path_in(store->folder, HASHES), table, failure);
  if (!note(recovery, finding, failure)) return false;
  /* Only the waypoints' leg hashes cover unlisted segments, so without them all must be listed. */
  bool list_all = recovery->lost_waypoints && table->unlisted.to;
  return (finding == FILE_SOUND && !list_all) ||
         rebuild_hashes(store, sealed_segments(table->extent), !list_all, failure);
}

static enum finding check_file(struct recovery *recovery, const struct manifest *save,
                               uint64_t segment, struct failure *failure) {
  struct store *store = recovery->store;
  if (stop_asked(store->work.stop)) {
    failure_set(failure, STATUS_STOPPED, "stopped while checking %s", store->folder);
    return FILE_ERROR;
  }
  store->cache[0].segment = NO_SEGMENT;
  return fetch_file(store, store->folder, save, segment, store->cache[0].values, failure);
}

/* Computes a bad segment again, and writes it if it gives its stored hash.  If it does not, the
 * finding is FILE_DAMAGED, and *failure still says what is wrong with the file. */
static enum finding repair_segment(struct recovery *recovery, uint64_t segment,
                                   struct failure *failure) {
  struct store *store = recovery->store;
  struct writer_settings settings = recovery->settings;
  tell(recovery, failure->message);
  uint16_t *values = segment_allocate();
  if (!values) return file_no_memory(store->folder, failure);
  enum finding finding = FILE_DAMAGED;
  struct hash stored;
  struct failure cause;
  store_update_facts(store);
  bool computed = settings.recompute(settings.context, store, segment, values, &cause) &&
                  fetch_hash(store, segment, &stored, &cause);
  if (!computed && cause.status != STATUS_CHECK_FAILED) {
    *failure = cause;
    finding = FILE_ERROR;
  } else if (computed && hash_equal(hash_values(values, SEGMENT_HEAPS), stored)) {
    struct path folder = path_in(store->folder, SEGMENTS);
    bool written =
        durable_make_folder(folder.text, failure) &&
        segment_write(&store->codec, sealed_file(store->folder, segment), values, failure) &&
        durable_sync_folder(folder.text, failure);
    if (written) tell(recovery, "that segment was computed again, and gives its stored hash");
    finding = written ? FILE_SOUND : FILE_ERROR;
  }
  free(values);
  return finding;
}

/* Checks each segment and the tail, reports the bad ones, and sets `sound_heaps`. */
static bool check_table(struct recovery *recovery, struct failure *failure) {
  const struct manifest *table = &recovery->store->table;
  struct extent extent = table->extent;
  if (sealed_segments(extent) - (extent.dropped_to - extent.dropped_from) >= MANY_SEGMENTS)
    tell(recovery, "checking every stored file");
  recovery->sound_heaps = extent.heaps;
  for (uint64_t at = 0; at * SEGMENT_HEAPS < extent.heaps; at = next_kept(extent, at)) {
    enum finding finding = check_file(recovery, table, at, failure);
    /* A repair needs all earlier heaps.  For the last sealed segment, going back costs as little.
     */
    if ((finding == FILE_MISSING || finding == FILE_DAMAGED) && recovery->settings.recompute &&
        recovery->sound_heaps == extent.heaps && at + 1 < sealed_segments(extent))
      finding = repair_segment(recovery, at, failure);
    if (!note(recovery, finding, failure)) return false;
    if (finding != FILE_SOUND)
      recovery->sound_heaps = least(recovery->sound_heaps, at * SEGMENT_HEAPS);
  }
  return true;
}

/* Checks the previous save too, and falls back on it if it has more good heaps.  It is longer than
 * the latest only if a rewind was killed between its two saves, and then it must not be used. */
static bool check_previous(struct recovery *recovery, struct failure *failure) {
  struct manifest *table = &recovery->store->table, *previous = &recovery->previous.manifest;
  struct extent extent = previous->extent;
  if (!previous->record || extent.heaps > table->extent.heaps) return true;
  uint64_t sound_heaps = extent.heaps;
  for (uint64_t at = 0; at * SEGMENT_HEAPS < extent.heaps; at = next_kept(extent, at)) {
    /* A file that both saves have was checked already, and reported if it is bad. */
    bool shared = has_segment_file(extent, at) && has_segment_file(table->extent, at);
    if (shared && at * SEGMENT_HEAPS < recovery->sound_heaps) continue;
    enum finding finding = check_file(recovery, previous, at, failure);
    if (finding == FILE_ERROR) return false;
    if (!shared) note(recovery, finding, failure);
    if (finding != FILE_SOUND) sound_heaps = least(sound_heaps, at * SEGMENT_HEAPS);
  }
  if (sound_heaps <= recovery->sound_heaps) return true;
  /* The newer record is kept, as it may tell of a failed check, which damage must not hide. */
  json_decref(previous->record);
  previous->record = json_incref(table->record);
  recovery->sound_heaps = sound_heaps;
  return use_save(recovery, &recovery->previous, failure);
}

/* Repairing */

/* Leaves the store with the good heaps alone, and ready to add more. */
static bool keep_sound_heaps(struct recovery *recovery, struct failure *failure) {
  struct store *store = recovery->store;
  struct manifest *table = &store->table;
  if (recovery->lost_waypoints && !rebuild_waypoints(store, failure)) return false;
  bool head_is_sound = recovery->sound_heaps >= table->extent.dropped_from * SEGMENT_HEAPS;
  if (head_is_sound && !older_complete(table, store_source(store), failure)) return false;
  return recovery->sound_heaps < table->extent.heaps
             ? rewind_table(recovery->writer, recovery->sound_heaps, failure)
             : fetch_tail(store, failure) == FILE_SOUND;
}

static bool move_if_damaged(const struct save *save, const char *folder, const char *name,
                            const char *aside, struct failure *failure) {
  return save->finding != FILE_DAMAGED ||
         folder_move(path_in(folder, name).text, path_in(aside, name).text, failure);
}

static bool set_faults_aside(struct recovery *recovery, struct failure *failure) {
  struct store *store = recovery->store;
  struct saves saves = recovery->writer->saves;
  /* This skips the generation of any lost manifest, so that its tail is not overwritten. */
  store->table.extent.generation = most(saves.latest.generation, saves.previous.generation) + 1;
  struct path aside;
  if (!folder_make_aside(store->folder, &aside, failure) ||
      !move_if_damaged(&recovery->latest, store->folder, MANIFEST, aside.text, failure) ||
      !move_if_damaged(&recovery->previous, store->folder, PREVIOUS_MANIFEST, aside.text,
                       failure) ||
      !saves_replace(recovery->writer, aside.text, failure))
    return false;
  char message[PATH_MAX + 128];
  (void)snprintf(message, sizeof message,
                 "going on from heap %" PRIu64 "; what could not be used is set aside in %s",
                 store->table.extent.heaps, aside.text);
  tell(recovery, message);
  return true;
}

/* Makes the folder fit the store's table, before anything is added to that. */
static bool update_folder(struct recovery *recovery, struct failure *failure) {
  struct writer *writer = recovery->writer;
  const struct manifest *table = &recovery->store->table, *previous = &recovery->previous.manifest;
  bool unfinished_rewind = previous->extent.heaps > table->extent.heaps;
  if (recovery->found_faults || unfinished_rewind) return set_faults_aside(recovery, failure);
  bool older_format =
      table->version < FORMAT_VERSION || (previous->record && previous->version < FORMAT_VERSION);
  /* The previous save must not rely on bytes of `waypoints` or `hashes` that may be replaced. */
  bool other_lists = previous->waypoints.size > table->waypoints.size ||
                     previous->unlisted.to != table->unlisted.to;
  /* A copy starts with one manifest, and must not be lost with it. */
  bool one_manifest = !previous->record && table->extent.heaps;
  if (older_format || other_lists || one_manifest) return saves_replace(writer, NULL, failure);
  return folder_prune(writer->store->folder, writer->saves, NULL, failure);
}

/* No file that a save needs is changed until the last step, when it is known what will be kept. */
static bool resume(struct writer *writer, struct writer_settings settings,
                   struct failure *failure) {
  struct recovery recovery = {writer, writer->store, .settings = settings};
  struct save *latest = &recovery.latest, *previous = &recovery.previous;
  bool done = folder_check_link(writer->store->folder, failure) &&
              read_manifests(&recovery, failure) &&
              use_save(&recovery, latest->finding == FILE_SOUND ? latest : previous, failure) &&
              check_table(&recovery, failure) && check_previous(&recovery, failure) &&
              keep_sound_heaps(&recovery, failure) && update_folder(&recovery, failure);
  if (!done && recovery.found_faults) rebuild_abandon(writer->store->folder);
  manifest_free(&latest->manifest);
  manifest_free(&previous->manifest);
  return done;
}

/* Opening */

/* Refuses a manifest of a newer format, of another game or of a certificate.  This comes before the
 * lock is taken, so that such a folder does not even gain a lock file. */
static bool may_extend(const char *folder, const char *name, const struct game *game,
                       struct failure *failure) {
  struct manifest manifest;
  enum finding finding = manifest_read(path_in(folder, name).text, &manifest, failure);
  if (finding != FILE_SOUND) return finding != FILE_ERROR;
  bool allowed = strcmp(manifest.game.name, game->name) == 0 ||
                 fail(failure, STATUS_RESOURCES,
                      "%s/%s is of the game %s, not %s; move it, or use another checkpoints folder",
                      folder, name, manifest.game.name, game->name);
  if (allowed && manifest.certificate)
    allowed = fail(failure, STATUS_USAGE,
                   "%s is a certificate, which cannot be extended where it is; use another "
                   "checkpoints folder, and go on from it with --from",
                   folder);
  manifest_free(&manifest);
  return allowed;
}

/* The table is saved while it is empty, so that values without a manifest always mean damage. */
static bool start_table(struct writer *writer, const struct game *game, enum keep keep,
                        struct failure *failure) {
  struct store *store = writer->store;
  store->table = (struct manifest){.game = *game, .keep = keep, .record = json_object()};
  if (!store->table.record) return fail_for_memory(store->folder, failure);
  return folder_check_unused(store->folder, failure) && saves_add(writer, failure);
}

bool recover(struct writer *writer, const struct game *game, struct writer_settings settings,
             struct failure *failure) {
  const char *folder = writer->store->folder;
  writer->store->has_writer = true;
  writer->store->work =
      (struct work_settings){settings.stop, settings.notice != NULL, settings.replay_memory};
  return durable_make_folder(folder, failure) && may_extend(folder, MANIFEST, game, failure) &&
         may_extend(folder, PREVIOUS_MANIFEST, game, failure) &&
         folder_lock_table(folder, &writer->lock, failure) &&
         (store_exists(folder) ? resume(writer, settings, failure)
                               : start_table(writer, game, settings.keep, failure)) &&
         durable_make_folder(path_in(folder, SEGMENTS).text, failure);
}

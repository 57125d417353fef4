/* Checks every file of a table before a run goes on with it, and goes back to the last good heap.
 * Nothing on disk changes until it is known what will be kept. */
#include <inttypes.h>
#include <stdio.h>

#include "store/state.h"

enum { MANY_SEGMENTS = 512 };

struct save {
  const char *name;
  enum finding finding; /* of its manifest */
  struct failure fault;
  struct manifest manifest;
  uint64_t sound_heaps; /* those before its first bad file */
};

struct recovery {
  struct store *store;
  struct store_settings settings;
  struct save latest, previous;
  bool faulty;
};

static void tell(const struct recovery *recovery, const char *message) {
  if (recovery->settings.notice) recovery->settings.notice(recovery->settings.context, message);
}

static void note_fault(struct recovery *recovery, const struct failure *fault) {
  recovery->faulty = true;
  tell(recovery, fault->message);
}

static bool load(const struct store *store, struct save *save, struct failure *failure) {
  save->finding =
      manifest_read(path_in(store->folder, save->name).text, &save->manifest, &save->fault);
  if (save->finding != FILE_REFUSED) return true;
  *failure = save->fault;
  return false;
}

static bool load_manifests(struct recovery *recovery, struct failure *failure) {
  struct save *latest = &recovery->latest, *previous = &recovery->previous;
  if (!load(recovery->store, latest, failure) || !load(recovery->store, previous, failure))
    return false;
  if (latest->finding != FILE_SOUND && previous->finding != FILE_SOUND)
    return fail(failure, STATUS_RESOURCES,
                "%s, and %s; no save can be trusted, and nothing was changed; restore a manifest, "
                "or move the folder away to start again",
                latest->fault.message, previous->fault.message);
  if (latest->finding != FILE_SOUND) note_fault(recovery, &latest->fault);
  bool first_save = previous->finding == FILE_MISSING && latest->manifest.extent.generation == 1;
  if (previous->finding != FILE_SOUND && !first_save) note_fault(recovery, &previous->fault);
  return true;
}

/* Whether a file is named by both saves, with the same values. */
static bool is_shared(const struct manifest *a, const struct manifest *b, uint64_t segment) {
  if (segment == sealed_segments(a->extent)) return a->extent.generation == b->extent.generation;
  return has_segment_file(b->extent, segment) && hash_equal(a->hashes[segment], b->hashes[segment]);
}

/* Names each bad file of a save.  `checked` is the save whose files were named before, if any. */
static bool check_files(struct recovery *recovery, struct save *save, const struct save *checked,
                        struct failure *failure) {
  struct store *store = recovery->store;
  struct extent extent = save->manifest.extent;
  save->sound_heaps = extent.heaps;
  for (uint64_t segment = 0; segment * SEGMENT_HEAPS < extent.heaps; segment++) {
    uint64_t first = segment * SEGMENT_HEAPS;
    bool shared = checked && is_shared(&save->manifest, &checked->manifest, segment);
    if (is_dropped(extent, segment) || (shared && first < checked->sound_heaps)) continue;
    if (stop_asked(recovery->settings.stop))
      return fail(failure, STATUS_STOPPED, "stopped while checking %s", store->folder);
    enum finding finding = store_read_file(store, &save->manifest, segment, store->tail, failure);
    if (finding == FILE_REFUSED) return false;
    if (finding == FILE_SOUND) continue;
    if (!shared) note_fault(recovery, failure);
    if (first < save->sound_heaps) save->sound_heaps = first;
  }
  return true;
}

static uint64_t usable_heaps(const struct save *save) {
  return window_allows(save->manifest.extent, save->sound_heaps);
}

static struct save *choose(struct recovery *recovery) {
  struct save *latest = &recovery->latest, *previous = &recovery->previous;
  if (latest->finding != FILE_SOUND) return previous;
  /* A longer previous save is one that a rewind was cut off from replacing. */
  if (usable_heaps(previous) <= usable_heaps(latest) ||
      previous->manifest.extent.heaps > latest->manifest.extent.heaps)
    return latest;
  /* The newer record may tell of a failed check, which damage must not hide. */
  json_decref(previous->manifest.record);
  previous->manifest.record = json_incref(latest->manifest.record);
  return previous;
}

static bool adopt(struct recovery *recovery, struct failure *failure) {
  struct store *store = recovery->store;
  store->latest = recovery->latest.manifest.extent;
  store->previous = recovery->previous.manifest.extent;
  struct save *save = choose(recovery);
  store->table = save->manifest;
  save->manifest = (struct manifest){0};
  struct extent extent = store->table.extent;
  store->facts.lost_heaps = save != &recovery->latest || save->sound_heaps < extent.heaps;
  if (save->sound_heaps < extent.heaps)
    return store_shorten(store, save->sound_heaps, recovery->settings.stop, failure);
  return !tail_heaps(extent) || store_read_file(store, &store->table, sealed_segments(extent),
                                                store->tail, failure) == FILE_SOUND;
}

static bool set_manifest_aside(const struct store *store, const struct save *save,
                               const char *aside, struct failure *failure) {
  return save->finding != FILE_DAMAGED || folder_move(path_in(store->folder, save->name).text,
                                                      path_in(aside, save->name).text, failure);
}

static bool mend(struct recovery *recovery, struct failure *failure) {
  struct store *store = recovery->store;
  /* Past the generation of any manifest that was lost, so that no file of it is overwritten. */
  uint64_t latest = store->latest.generation, previous = store->previous.generation;
  store->table.extent.generation = (latest > previous ? latest : previous) + 1;
  struct path aside;
  if (!folder_make_aside(store->folder, &aside, failure) ||
      !set_manifest_aside(store, &recovery->latest, aside.text, failure) ||
      !set_manifest_aside(store, &recovery->previous, aside.text, failure) ||
      !store_copy_manifest(store, path_in(aside.text, MANIFEST).text, failure) ||
      !store_replace_saves(store, aside.text, failure))
    return false;
  char message[PATH_MAX + 128];
  (void)snprintf(message, sizeof message,
                 "going on from heap %" PRIu64 "; what could not be used is set aside in %s",
                 store->table.extent.heaps, aside.text);
  tell(recovery, message);
  return true;
}

/* Checking takes some seconds for each billion heaps, and silence would look like a hang. */
static bool announce(const struct recovery *recovery) {
  struct extent extent = recovery->latest.manifest.extent;
  if (sealed_segments(extent) - (extent.dropped_to - extent.dropped_from) >= MANY_SEGMENTS)
    tell(recovery, "checking every stored file");
  return true;
}

bool store_recover(struct store *store, struct store_settings settings, struct failure *failure) {
  struct recovery recovery = {
      store, settings, {.name = MANIFEST}, {.name = PREVIOUS_MANIFEST}, false};
  bool done = load_manifests(&recovery, failure) && announce(&recovery) &&
              check_files(&recovery, &recovery.latest, NULL, failure) &&
              check_files(&recovery, &recovery.previous, &recovery.latest, failure) &&
              adopt(&recovery, failure) &&
              (recovery.faulty
                   ? mend(&recovery, failure)
                   : folder_sweep(store->folder, store->latest, store->previous, NULL, failure));
  manifest_free(&recovery.latest.manifest);
  manifest_free(&recovery.previous.manifest);
  return done;
}

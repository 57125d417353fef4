#include "store/copy.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/durable.h"
#include "store/fetch.h"
#include "store/manifest_file.h"
#include "store/window.h"

/* An empty file that marks a folder whose copy has begun and not ended. */
#define UNFINISHED ".unfinished-octab-copy"

/* By default a certificate's waypoints take USUAL_BYTES, so that it takes about a mebibyte in all.
 * Long waypoints may take up to MOST_BYTES, so that there are LEAST_LEGS legs. */
enum { USUAL_BYTES = 384 << 10, LEAST_LEGS = 16, MOST_BYTES = 13 << 20 };

struct copier {
  struct store *source;
  struct store *copy;
  struct failure *failure;
  uint64_t bytes; /* written so far */

  /* The copy's shape.  Places and sizes are in segments, except `length`. */
  uint64_t unlisted_from, unlisted_to; /* both 0 if every hash is listed */
  size_t inherited;                    /* the source's first so many waypoints are copied */
  uint64_t leg, last_waypoint;         /* new ones stand at multiples of `leg`, up to the last */
  uint64_t length;                     /* the values in each new one */
};

static bool not_stopped(const struct copier *copier) {
  return !stop_asked(copier->source->work.stop) || fail(copier->failure, STATUS_STOPPED, "stopped");
}

/* Choosing a certificate's shape */

/* How many of the source's waypoints a certificate of `heaps` heaps must keep: those whose leg
 * hashes cover unlisted segments.  Other legs would need those segments replayed. */
static size_t waypoints_to_inherit(const struct store *source, uint64_t heaps) {
  uint64_t end = source->hashes.unlisted.to * SEGMENT_HEAPS;
  if (!end) return 0;
  return least(waypoints_up_to(&source->waypoints, end - 1) + 1,
               waypoints_up_to(&source->waypoints, heaps));
}

/* The leg is a multiple of the source's last legs, so that each new waypoint stands where the
 * source has one, and takes no replay. */
static uint64_t choose_leg(const struct copier *copier, uint64_t legs) {
  const struct manifest *copy = &copier->copy->table;
  uint64_t size = waypoint_size(copier->length, &copy->whole), room = USUAL_BYTES / size;
  if (!legs)
    legs = least(most(room - least(room, copier->inherited), LEAST_LEGS), MOST_BYTES / size);
  uint64_t leg = waypoint_spacing(copy->extent.heaps - 1, copier->length, size) / SEGMENT_HEAPS;
  while (sealed_segments(copy->extent) / leg > legs) leg *= 2;
  return leg;
}

/* Drops every sealed segment after the last rare heap.  It drops none if the waypoints would take
 * more room than that saves, or if the period could then no longer be proved. */
static bool plan_certificate(struct copier *copier, uint64_t legs) {
  struct manifest *copy = &copier->copy->table;
  struct rare_class class;
  copy->certificate = true;
  if (!class_best(&copy->game, &copy->whole, &class, copier->failure)) return false;
  uint64_t last_rare = class_invariants(&copy->game, &copy->whole, class).last_rare;
  uint64_t depth = most(copy->depth, last_rare), head = last_rare / SEGMENT_HEAPS + 1;
  uint64_t sealed = sealed_segments(copy->extent), ends = end_segments(depth);
  if (head >= sealed || (sealed - head) * SEGMENT_HEAPS < 4 * last_rare ||
      (copy->period.period &&
       period_window_heaps(&copy->game, copy->period, depth) > copy->proved_at))
    return true;
  copy->class = class;
  copy->depth = depth;
  copy->extent.dropped_from = head;
  copy->extent.dropped_to = sealed;
  copier->inherited = waypoints_to_inherit(copier->source, copy->extent.heaps);
  copier->length = waypoint_length(&copy->game, last_rare);
  copier->leg = choose_leg(copier, legs);
  /* A run that goes on from here first restores a window's head and tail.  To make that quick, the
   * last waypoint stands at the start of that tail, and the hashes of both stay listed. */
  copier->last_waypoint = sealed > 2 * ends + 1 ? sealed - ends - 1 : 0;
  uint64_t unlisted_to = copier->last_waypoint / DIGEST_BLOCK * DIGEST_BLOCK;
  if (unlisted_to > ends) {
    copier->unlisted_from = ends;
    copier->unlisted_to = unlisted_to;
  }
  return store_tally_at(copier->source, sealed * SEGMENT_HEAPS, &copy->dropped, copier->failure);
}

/* Writing */

static bool copy_waypoints(struct copier *copier) {
  const struct waypoints *old = &copier->source->waypoints;
  struct waypoints *new = &copier->copy->waypoints;
  for (size_t i = 0; i < copier->inherited; i++)
    if (!not_stopped(copier) || !waypoints_copy(new, old, old->at[i], copier->failure))
      return false;
  uint64_t segment = most(copier->copy->table.extent.dropped_from, waypoints_last_segment(new));
  while (segment < copier->last_waypoint) {
    segment = least(round_up(segment + 1, copier->leg), copier->last_waypoint);
    uint64_t length = least(copier->length, segment * SEGMENT_HEAPS);
    if (!not_stopped(copier) ||
        !window_add_waypoint(copier->source, new, segment, length, copier->failure))
      return false;
  }
  return true;
}

/* Adds the source's hashes, from the end of the copy's list up to segment `to`. */
static bool list_hashes(struct copier *copier, uint64_t to) {
  struct hash_list *hashes = &copier->copy->hashes;
  for (struct hash hash; hash_list_count(hashes) < to;)
    if (!fetch_hash(copier->source, hash_list_count(hashes), &hash, copier->failure) ||
        !hash_list_add(hashes, hash, copier->failure))
      return false;
  return true;
}

static bool copy_hashes(struct copier *copier) {
  if (copier->unlisted_to) {
    /* A digest has absorbed the hashes up to `unlisted_to` once a stripe of hashes follows them. */
    struct digest digest;
    if (!list_hashes(copier, copier->unlisted_from) ||
        !fetch_digest(copier->source, copier->unlisted_to + DIGEST_STRIPE, &digest,
                      copier->failure))
      return false;
    hash_list_skip(&copier->copy->hashes, copier->unlisted_to, digest.accumulator);
  }
  return list_hashes(copier, sealed_segments(copier->copy->table.extent));
}

static void count_bytes(struct copier *copier, struct path path) {
  uint64_t size;
  struct failure ignored;
  (void)file_size(path.text, &size, &ignored);
  copier->bytes += size;
}

static bool copy_values(struct copier *copier) {
  struct store *source = copier->source, *copy = copier->copy;
  struct extent extent = copy->table.extent;
  for (uint64_t at = 0; at * SEGMENT_HEAPS < extent.heaps; at = next_kept(extent, at)) {
    struct segment_file file = saved_file(copy->folder, extent, at);
    const uint16_t *values =
        not_stopped(copier) ? fetch_segment(source, at, copier->failure) : NULL;
    if (!values || !segment_write(&source->codec, file, values, copier->failure)) return false;
    if (file.count < SEGMENT_HEAPS) copy->table.tail_hash = hash_values(values, file.count);
    count_bytes(copier, file.path);
  }
  return true;
}

/* The manifest comes last, once all that it names is durable. */
static bool write_files(struct copier *copier) {
  const struct store *source = copier->source;
  struct store *copy = copier->copy;
  struct failure *failure = copier->failure;
  const char *folder = copy->folder;
  /* The mark gets no temporary name, as a kill could leave that in an unmarked folder. */
  if (!durable_make_folder(folder, failure) ||
      !durable_append(path_in(folder, UNFINISHED).text, "", 0, failure) ||
      !durable_sync_folder(folder, failure) ||
      !durable_make_folder(path_in(folder, SEGMENTS).text, failure) || !copy_values(copier) ||
      !copy_hashes(copier) || !copy_waypoints(copier) || !store_flush_lists(copy, failure))
    return false;
  if (copy->table.extent.heaps == source->table.extent.heaps && !source->has_writer &&
      !hash_equal(copy->table.digest, source->table.digest))
    return fail(failure, STATUS_CHECK_FAILED, "%s is wrong: its values do not give its digest",
                source->folder);
  bool done = durable_sync_folder(path_in(folder, SEGMENTS).text, failure) &&
              durable_sync_folder(folder, failure) &&
              manifest_write(path_in(folder, MANIFEST).text, &copy->table, failure) &&
              durable_remove(path_in(folder, UNFINISHED).text, failure) &&
              durable_sync_folder(folder, failure);
  copier->bytes += copy->table.waypoints.size + journal_size(&copy->hashes.journal);
  count_bytes(copier, path_in(folder, MANIFEST));
  return done;
}

/* Removes what a killed copy has left, and then fails unless the folder is absent or empty. */
static bool check_empty(const char *folder, struct failure *failure) {
  if (access(path_in(folder, UNFINISHED).text, F_OK) == 0 && !store_exists(folder))
    folder_discard(folder, 0);
  DIR *listing = opendir(folder);
  if (!listing)
    return errno == ENOENT || fail(failure, errno == ENOTDIR ? STATUS_USAGE : STATUS_RESOURCES,
                                   "cannot use %s: %s", folder, strerror(errno));
  bool empty = true;
  for (const struct dirent *entry; empty && (errno = 0, entry = readdir(listing));)
    empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
  int error = errno;
  closedir(listing);
  if (error) return fail(failure, STATUS_RESOURCES, "cannot list %s: %s", folder, strerror(error));
  return empty ||
         fail(failure, STATUS_USAGE, "%s is not empty; remove it, or give another folder", folder);
}

/* Starts a copy of the first `heaps` heaps, with no segment dropped and no waypoints. */
static bool begin(struct copier *copier, uint64_t heaps, json_t *record, const char *folder) {
  const struct manifest *table = &copier->source->table;
  copier->copy = store_create(folder, copier->failure);
  if (!copier->copy) return false;
  struct manifest *copy = &copier->copy->table;
  *copy = (struct manifest){.game = table->game,
                            .keep = table->keep,
                            .extent = {.generation = 1, .heaps = heaps},
                            .period = table->period,
                            .proved_at = least(table->proved_at, heaps),
                            .depth = least(table->depth, heaps),
                            .depth_from = least(table->depth_from, heaps),
                            .record = json_incref(record)};
  copy->kept = calloc(table->kept_count + 1, sizeof *copy->kept);
  if (!copy->kept) return fail_for_memory(folder, copier->failure);
  for (size_t i = 0; i < table->kept_count && table->kept[i].to <= heaps; i++)
    if (!tally_append(&copy->kept[copy->kept_count++], &table->kept[i], copier->failure))
      return false;
  return check_empty(copier->copy->folder, copier->failure) &&
         fetch_waypoints(copier->source, copier->failure) &&
         store_tally_at(copier->source, heaps, &copy->whole, copier->failure);
}

static bool write_or_discard(struct copier *copier) {
  unsigned missing = folders_missing(copier->copy->folder);
  bool done = write_files(copier);
  if (!done) folder_discard(copier->copy->folder, missing);
  return done;
}

bool copy_as_certificate(struct store *store, uint64_t heaps, uint64_t legs, const char *folder,
                         struct copied *made, struct failure *failure) {
  if (store->table.certificate)
    return fail(failure, STATUS_USAGE, "%s is a certificate already; copy it", store->folder);
  struct copier copier = {.source = store, .failure = failure};
  bool done = begin(&copier, heaps, store->table.record, folder) &&
              plan_certificate(&copier, legs) && write_or_discard(&copier);
  if (done) *made = (struct copied){copier.copy->waypoints.count, copier.bytes};
  store_free(copier.copy);
  return done;
}

/* Gives the copy the dropped segments, unlisted hashes and waypoints that the source has. */
static bool plan_table(struct copier *copier) {
  const struct manifest *table = &copier->source->table;
  struct manifest *copy = &copier->copy->table;
  copy->class = table->class;
  copy->extent.dropped_from = table->extent.dropped_from;
  copy->extent.dropped_to = table->extent.dropped_to;
  copier->inherited = copier->source->waypoints.count;
  if (table->unlisted.digest_resumes) {
    copier->unlisted_from = table->unlisted.from;
    copier->unlisted_to = table->unlisted.to;
  }
  return tally_append(&copy->dropped, &table->dropped, copier->failure);
}

bool copy_as_table(struct store *store, json_t *record, const char *folder,
                   struct failure *failure) {
  struct copier copier = {.source = store, .failure = failure};
  bool done = begin(&copier, store->table.extent.heaps, record, folder) && plan_table(&copier) &&
              write_or_discard(&copier);
  store_free(copier.copy);
  return done;
}

#include "store/manifest_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/durable.h"
#include "store/older.h"
#include "store/tally_bytes.h"

#define SIGNATURE "OCTABMAN"

/* Twice the inline hashes of the largest table, which leaves room for tallies and the record. */
#define LARGEST_FILE (2 * (STORE_MAX_HEAPS / SEGMENT_HEAPS) * HASH_SIZE)

/* A tally takes memory for every value up to its largest, so a small file could ask for a lot. */
#define MOST_TALLY_VALUES (UINT64_C(1) << 25)

enum { KEEP_CERTIFICATE = 2 };

/* The file starts with this.  The tallies and the record follow. */
struct header {
  char signature[SIGNATURE_SIZE];
  uint32_t version, keep;
  char game[GAME_NAME_SIZE];
  uint64_t generation, heaps, first_dropped, dropped_count;
  uint64_t period, preperiod, proved_at;
  uint32_t tally_count, record_size;
  struct hash digest, tail_hash;
  uint32_t mask, by_position;
  uint64_t depth, depth_from;
  struct saved_waypoints waypoints;
  uint64_t first_unlisted, unlisted_count;
  struct hash before_unlisted;
  uint64_t accumulator[ACCUMULATORS];
};
_Static_assert(sizeof(struct header) == 336, "the layout of docs/format.md, with no padding");

/* The file has the tally `whole`, then `dropped` if any segment is, and then the kept ones. */
static size_t tallies_before_kept(const struct manifest *manifest) {
  return manifest->extent.dropped_to ? 2 : 1;
}

/* Writing */

static const struct tally *nth_tally(const struct manifest *manifest, size_t place) {
  size_t before = tallies_before_kept(manifest);
  if (place >= before) return &manifest->kept[place - before];
  return place ? &manifest->dropped : &manifest->whole;
}

static struct header make_header(const struct manifest *manifest, size_t record_size) {
  struct header header = {
      .version = FORMAT_VERSION,
      .keep = manifest->certificate ? KEEP_CERTIFICATE : manifest->keep,
      .generation = manifest->extent.generation,
      .heaps = manifest->extent.heaps,
      .first_dropped = manifest->extent.dropped_from,
      .dropped_count = manifest->extent.dropped_to - manifest->extent.dropped_from,
      .period = manifest->period.period,
      .preperiod = manifest->period.preperiod,
      .proved_at = manifest->proved_at,
      .tally_count = (uint32_t)(tallies_before_kept(manifest) + manifest->kept_count),
      .record_size = (uint32_t)record_size,
      .digest = manifest->digest,
      .tail_hash = manifest->tail_hash,
      .mask = manifest->class.mask,
      .by_position = manifest->class.by_position,
      .depth = manifest->depth,
      .depth_from = manifest->depth_from,
      .waypoints = manifest->waypoints,
      .first_unlisted = manifest->unlisted.from,
      .unlisted_count = manifest->unlisted.to - manifest->unlisted.from,
      .before_unlisted = manifest->unlisted.before};
  memcpy(header.signature, SIGNATURE, SIGNATURE_SIZE);
  memcpy(header.game, manifest->game.name, strlen(manifest->game.name));
  memcpy(header.accumulator, manifest->unlisted.accumulator, sizeof header.accumulator);
  return header;
}

static struct bytes encode(const struct manifest *manifest, const char *record) {
  struct header header = make_header(manifest, strlen(record));
  size_t size = sizeof header + header.record_size + HASH_SIZE;
  for (size_t i = 0; i < header.tally_count; i++)
    size += tally_encoded_size(nth_tally(manifest, i));
  struct bytes file = {malloc(size), size};
  if (!file.data) return file;
  uint8_t *at = put_bytes(file.data, &header, sizeof header);
  for (size_t i = 0; i < header.tally_count; i++) at = tally_encode(at, nth_tally(manifest, i));
  put_closing_hash(put_bytes(at, record, header.record_size), file.data);
  return file;
}

bool manifest_write(const char *path, const struct manifest *manifest, struct failure *failure) {
  char *record = json_dumps(manifest->record, JSON_COMPACT);
  struct bytes file = record ? encode(manifest, record) : (struct bytes){0};
  bool done = file.data ? durable_place(path, file.data, file.size, failure)
                        : fail_for_memory(path, failure);
  free(file.data);
  free(record);
  return done;
}

/* Reading.  A sound closing hash rules out accidents, not another program's mistakes, so no field
 * is used before it is checked. */

static bool extent_is_valid(struct extent extent, enum keep keep) {
  if (extent.heaps > STORE_MAX_HEAPS || extent.generation > INT64_MAX) return false;
  if (!extent.dropped_from) return !extent.dropped_to;
  return keep == KEEP_WINDOW && extent.dropped_from < extent.dropped_to &&
         extent.dropped_to <= sealed_segments(extent);
}

static bool period_is_valid(const struct header *header) {
  if (!header->period) return !header->preperiod && !header->proved_at;
  return header->proved_at <= header->heaps && header->period <= header->proved_at &&
         header->preperiod <= header->proved_at - header->period;
}

static bool unlisted_is_valid(const struct unlisted *unlisted, struct extent extent) {
  if (!unlisted->to) return !unlisted->from;
  return extent.dropped_from <= unlisted->from && unlisted->from < unlisted->to &&
         unlisted->to <= extent.dropped_to && unlisted->to % DIGEST_BLOCK == 0 &&
         unlisted->to + DIGEST_STRIPE <= sealed_segments(extent);
}

/* Fills *manifest from the header, and returns whether every field is valid. */
static bool decode_header(const struct header *header, struct manifest *manifest) {
  struct extent extent = {header->generation, header->heaps, header->first_dropped,
                          header->first_dropped + header->dropped_count};
  *manifest = (struct manifest){
      .version = header->version,
      .keep = header->keep ? KEEP_WINDOW : KEEP_ALL,
      .certificate = header->keep == KEEP_CERTIFICATE,
      .extent = extent,
      .period = {header->period, header->preperiod},
      .proved_at = header->proved_at,
      .digest = header->digest,
      .tail_hash = header->tail_hash,
      .unlisted = {header->first_unlisted, header->first_unlisted + header->unlisted_count,
                   header->before_unlisted, .digest_resumes = header->unlisted_count},
      .class = {header->mask, header->by_position},
      .depth = header->depth,
      .depth_from = header->depth_from,
      .waypoints = header->waypoints};
  memcpy(manifest->unlisted.accumulator, header->accumulator, sizeof header->accumulator);
  struct failure ignored;
  return header->version && header->keep <= KEEP_CERTIFICATE && !header->game[GAME_NAME_SIZE - 1] &&
         game_parse(header->game, &manifest->game, &ignored) &&
         strcmp(header->game, manifest->game.name) == 0 &&
         extent_is_valid(extent, manifest->keep) && period_is_valid(header) &&
         unlisted_is_valid(&manifest->unlisted, extent) && header->mask < VALUE_LIMIT &&
         header->by_position <= game_has_position_classes(&manifest->game) &&
         header->depth <= extent.heaps && header->depth_from <= extent.heaps &&
         header->waypoints.count <= sealed_segments(extent) && header->waypoints.size <= INT64_MAX;
}

/* Whether the manifest has what a replay of its dropped heaps needs: their tally and a class. */
static bool describes_dropped(const struct manifest *manifest) {
  if (manifest->dropped.to != manifest->extent.dropped_to * SEGMENT_HEAPS) return false;
  if (!manifest->extent.dropped_to || older_is_incomplete(manifest)) return true;
  return manifest->dropped.from == 0 && manifest->class.mask;
}

static enum finding decode_tallies(const char *path, struct cursor *body, size_t count,
                                   struct manifest *manifest, struct failure *failure) {
  const struct tally *whole = &manifest->whole;
  size_t before = tallies_before_kept(manifest);
  if (count < before || count > (size_t)(body->end - body->at) / TALLY_HEADER_SIZE)
    return FILE_DAMAGED;
  manifest->kept = calloc(count, sizeof *manifest->kept);
  if (!manifest->kept) return file_no_memory(path, failure);
  manifest->kept_count = count - before;
  enum finding finding = tally_decode(body, &manifest->whole, failure);
  if (count * whole->span > MOST_TALLY_VALUES) return FILE_DAMAGED;
  if (finding == FILE_SOUND && before == 2)
    finding = tally_decode(body, &manifest->dropped, failure);
  for (size_t i = 0; finding == FILE_SOUND && i < manifest->kept_count; i++) {
    struct tally *kept = &manifest->kept[i];
    finding = tally_decode(body, kept, failure);
    if (kept->from || kept->to > whole->to || kept->span > whole->span ||
        (i && kept->to <= kept[-1].to))
      return FILE_DAMAGED;
  }
  if (finding != FILE_SOUND) return finding;
  bool fit = whole->from == 0 && whole->to == manifest->extent.heaps && describes_dropped(manifest);
  return fit ? FILE_SOUND : FILE_DAMAGED;
}

static enum finding decode(const char *path, struct bytes file, struct manifest *manifest,
                           struct failure *failure) {
  struct cursor body;
  const char *fault = file_check_framing(file, SIGNATURE, &body);
  if (fault) return file_damaged(path, fault, failure);
  /* A newer header may be shorter, and only its signature and version are sure to be there. */
  struct header header = {0};
  cursor_copy(&(struct cursor){body.at, body.end}, &header, offsetof(struct header, keep));
  if (header.version > FORMAT_VERSION) {
    failure_set(
        failure, STATUS_RESOURCES,
        "%s has format version %u, and this octab reads versions up to %d; use a newer octab", path,
        header.version, FORMAT_VERSION);
    return FILE_ERROR;
  }
  size_t size = header.version < FORMAT_VERSION ? older_header_size(header.version) : sizeof header;
  enum finding finding = FILE_DAMAGED;
  if (cursor_copy(&body, &header, size) && decode_header(&header, manifest))
    finding = older_decode(path, &body, manifest, failure);
  if (finding == FILE_DAMAGED) return file_damaged(path, "its header is wrong", failure);

  if (finding == FILE_SOUND)
    finding = decode_tallies(path, &body, header.tally_count, manifest, failure);
  if (finding == FILE_DAMAGED) return file_damaged(path, "its tallies do not add up", failure);
  if (finding != FILE_SOUND) return finding;

  if (body.end - body.at != header.record_size)
    return file_damaged(path, "its size is wrong", failure);
  /* Jansson reports many failures to allocate as faults of syntax. */
  errno = 0;
  manifest->record = json_loadb((const char *)body.at, header.record_size, 0, NULL);
  if (json_is_object(manifest->record)) return FILE_SOUND;
  if (errno == ENOMEM) return file_no_memory(path, failure);
  return file_damaged(path, "its record is not a JSON object", failure);
}

enum finding manifest_read(const char *path, struct manifest *manifest, struct failure *failure) {
  *manifest = (struct manifest){0};
  struct bytes file;
  enum finding finding = file_read(path, LARGEST_FILE, &file, failure);
  if (finding == FILE_SOUND) finding = decode(path, file, manifest, failure);
  free(file.data);
  if (finding != FILE_SOUND) manifest_free(manifest);
  return finding;
}

void manifest_free(struct manifest *manifest) {
  free(manifest->inline_hashes.data);
  tally_free(&manifest->whole);
  tally_free(&manifest->dropped);
  for (size_t i = 0; i < manifest->kept_count; i++) tally_free(&manifest->kept[i]);
  free(manifest->kept);
  json_decref(manifest->record);
  *manifest = (struct manifest){0};
}

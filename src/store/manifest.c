#include "store/manifest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "store/durable.h"

#define SIGNATURE "OCTABMAN"

/* The hashes of the largest table, and as much again for tallies and the record. */
#define LARGEST_FILE (2 * (STORE_MAX_HEAPS / SEGMENT_HEAPS) * HASH_SIZE)

enum { HEADER_SIZE = 152, TALLY_HEADER_SIZE = 20, ENTRY_SIZE = 28 };

static uint64_t hash_count(struct extent extent) {
  return sealed_segments(extent) + (tail_heaps(extent) != 0);
}

/* The tallies in their order on disk: the whole table's, the dropped heaps', and those kept. */
static size_t fixed_tallies(const struct manifest *manifest) {
  return manifest->extent.dropped_to ? 2 : 1;
}

static const struct tally *tally_in_order(const struct manifest *manifest, size_t place) {
  size_t fixed = fixed_tallies(manifest);
  if (place >= fixed) return &manifest->kept[place - fixed];
  return place ? &manifest->dropped : &manifest->whole;
}

void manifest_free(struct manifest *manifest) {
  free(manifest->hashes);
  tally_free(&manifest->whole);
  tally_free(&manifest->dropped);
  for (size_t i = 0; i < manifest->kept_count; i++) tally_free(&manifest->kept[i]);
  free(manifest->kept);
  json_decref(manifest->record);
  *manifest = (struct manifest){0};
}

/* Writing */

static size_t entry_count(const struct tally *tally) {
  size_t count = 0;
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) count += tally->entry[value][parity].count != 0;
  return count;
}

static uint8_t *put_tally(uint8_t *at, const struct tally *tally) {
  at = put_number(at, tally->from, 8);
  at = put_number(at, tally->to, 8);
  at = put_number(at, entry_count(tally), 4);
  for (unsigned value = 0; value < tally->span; value++)
    for (unsigned parity = 0; parity < 2; parity++) {
      struct tally_entry entry = tally->entry[value][parity];
      if (!entry.count) continue;
      at = put_number(at, value, 2);
      at = put_number(at, parity, 2);
      at = put_number(at, entry.count, 8);
      at = put_number(at, entry.first, 8);
      at = put_number(at, entry.last, 8);
    }
  return at;
}

static uint8_t *put_header(uint8_t *at, const struct manifest *manifest) {
  struct extent extent = manifest->extent;
  at = put_bytes(at, SIGNATURE, SIGNATURE_SIZE);
  at = put_number(at, FORMAT_VERSION, 4);
  at = put_number(at, manifest->keep == KEEP_WINDOW, 4);
  strncpy((char *)at, manifest->game.name, GAME_NAME_SIZE);
  at = put_number(at + GAME_NAME_SIZE, extent.generation, 8);
  at = put_number(at, extent.heaps, 8);
  at = put_number(at, extent.dropped_from, 8);
  at = put_number(at, extent.dropped_to - extent.dropped_from, 8);
  at = put_number(at, manifest->period.period, 8);
  at = put_number(at, manifest->period.preperiod, 8);
  return put_number(at, manifest->proved_at, 8);
}

static struct bytes encode(const struct manifest *manifest, const char *record) {
  size_t tallies = fixed_tallies(manifest) + manifest->kept_count, record_size = strlen(record);
  size_t hashes_size = hash_count(manifest->extent) * HASH_SIZE;
  struct bytes file = {.size = HEADER_SIZE + hashes_size + record_size + HASH_SIZE};
  for (size_t i = 0; i < tallies; i++)
    file.size += TALLY_HEADER_SIZE + ENTRY_SIZE * entry_count(tally_in_order(manifest, i));
  file.data = malloc(file.size);
  if (!file.data) return file;
  uint8_t *at = put_header(file.data, manifest);
  at = put_number(at, tallies, 4);
  at = put_number(at, record_size, 4);
  at = put_bytes(at, manifest->hashes, hashes_size);
  for (size_t i = 0; i < tallies; i++) at = put_tally(at, tally_in_order(manifest, i));
  put_closing_hash(put_bytes(at, record, record_size), file.data);
  return file;
}

bool manifest_write(const char *path, const struct manifest *manifest, struct failure *failure) {
  char *record = json_dumps(manifest->record, JSON_COMPACT);
  struct bytes file = record ? encode(manifest, record) : (struct bytes){0};
  bool done = file.data ? durable_place(path, file.data, file.size, failure)
                        : fail(failure, STATUS_RESOURCES, "out of memory while writing %s", path);
  free(file.data);
  free(record);
  return done;
}

/* Reading.  A sound closing hash rules out accidents, not another program's mistakes, so no field
 * is used before it is checked. */

static bool take_game(struct cursor *body, struct game *game) {
  const char *name = (const char *)cursor_bytes(body, GAME_NAME_SIZE);
  struct failure ignored;
  return name && !name[GAME_NAME_SIZE - 1] && game_parse(name, game, &ignored) &&
         strcmp(name, game->name) == 0;
}

static bool take_extent(struct cursor *body, enum keep keep, struct extent *extent) {
  extent->generation = cursor_number(body, 8);
  extent->heaps = cursor_number(body, 8);
  uint64_t first = cursor_number(body, 8), count = cursor_number(body, 8);
  uint64_t sealed = sealed_segments(*extent);
  extent->dropped_from = first;
  extent->dropped_to = first + count;
  if (extent->heaps > STORE_MAX_HEAPS || extent->generation > INT64_MAX) return false;
  return count ? keep == KEEP_WINDOW && first <= sealed && count <= sealed - first : first == 0;
}

static bool take_period(struct cursor *body, struct manifest *manifest) {
  uint64_t period = cursor_number(body, 8), preperiod = cursor_number(body, 8);
  uint64_t proved_at = cursor_number(body, 8);
  manifest->period = (struct periodicity){period, preperiod};
  manifest->proved_at = proved_at;
  if (!period) return !preperiod && !proved_at;
  return proved_at <= manifest->extent.heaps && period <= proved_at &&
         preperiod <= proved_at - period;
}

static bool take_header(struct cursor *body, struct manifest *manifest) {
  uint64_t keep = cursor_number(body, 4);
  manifest->keep = keep ? KEEP_WINDOW : KEEP_ALL;
  return keep <= 1 && take_game(body, &manifest->game) &&
         take_extent(body, manifest->keep, &manifest->extent) && take_period(body, manifest);
}

/* These two are FILE_REFUSED for want of memory. */
static enum finding take_tally(struct cursor *body, struct tally *tally) {
  tally->from = cursor_number(body, 8);
  tally->to = cursor_number(body, 8);
  if (tally->from > tally->to) return FILE_DAMAGED;
  uint64_t uncounted = tally->to - tally->from;
  unsigned least_key = 0;
  for (uint64_t left = cursor_number(body, 4); left; left--) {
    unsigned value = (unsigned)cursor_number(body, 2), parity = (unsigned)cursor_number(body, 2);
    struct tally_entry entry;
    entry.count = cursor_number(body, 8);
    entry.first = cursor_number(body, 8);
    entry.last = cursor_number(body, 8);
    if (parity > 1 || 2 * value + parity < least_key || !entry.count || entry.count > uncounted ||
        entry.first < tally->from || entry.first > entry.last || entry.last >= tally->to)
      return FILE_DAMAGED;
    struct failure ignored;
    if (!tally_reserve(tally, value, &ignored)) return FILE_REFUSED;
    tally->entry[value][parity] = entry;
    uncounted -= entry.count;
    least_key = 2 * value + parity + 1;
  }
  return uncounted || body->overrun ? FILE_DAMAGED : FILE_SOUND;
}

static enum finding take_tallies(struct cursor *body, size_t count, struct manifest *manifest) {
  struct extent extent = manifest->extent;
  size_t fixed = fixed_tallies(manifest);
  if (count < fixed || count > (size_t)(body->end - body->at) / TALLY_HEADER_SIZE)
    return FILE_DAMAGED;
  manifest->kept = calloc(count, sizeof *manifest->kept);
  if (!manifest->kept) return FILE_REFUSED;
  manifest->kept_count = count - fixed;
  enum finding finding = take_tally(body, &manifest->whole);
  if (finding == FILE_SOUND && fixed == 2) finding = take_tally(body, &manifest->dropped);
  for (size_t i = 0; finding == FILE_SOUND && i < manifest->kept_count; i++) {
    struct tally *kept = &manifest->kept[i];
    finding = take_tally(body, kept);
    if (kept->from || kept->to > extent.heaps || (i && kept->to <= kept[-1].to))
      return FILE_DAMAGED;
  }
  if (finding != FILE_SOUND) return finding;
  bool agree = manifest->whole.from == 0 && manifest->whole.to == extent.heaps &&
               manifest->dropped.from == extent.dropped_from * SEGMENT_HEAPS &&
               manifest->dropped.to == extent.dropped_to * SEGMENT_HEAPS;
  return agree ? FILE_SOUND : FILE_DAMAGED;
}

static enum finding decode(const char *path, struct bytes file, struct manifest *manifest,
                           struct failure *failure) {
  struct cursor body;
  const char *fault = file_unwrap(file, SIGNATURE, &body);
  if (fault) return file_damaged(path, fault, failure);
  uint64_t version = cursor_number(&body, 4);
  if (version > FORMAT_VERSION) {
    failure_set(failure, STATUS_RESOURCES,
                "%s has format version %" PRIu64
                ", and this octab reads version %d; use a newer octab",
                path, version, FORMAT_VERSION);
    return FILE_REFUSED;
  }
  if (version == 0 || !take_header(&body, manifest))
    return file_damaged(path, "its header is wrong", failure);
  size_t tallies = cursor_number(&body, 4), record_size = cursor_number(&body, 4);
  size_t hashes_size = hash_count(manifest->extent) * HASH_SIZE;
  const uint8_t *hashes = cursor_bytes(&body, hashes_size);
  if (!hashes) return file_damaged(path, "it is cut short", failure);
  manifest->hashes = calloc(1, hashes_size + HASH_SIZE);
  if (!manifest->hashes) return file_no_memory(path, failure);
  memcpy(manifest->hashes, hashes, hashes_size);

  enum finding finding = take_tallies(&body, tallies, manifest);
  if (finding == FILE_REFUSED) return file_no_memory(path, failure);
  if (finding == FILE_DAMAGED) return file_damaged(path, "its tallies do not add up", failure);

  const char *record = (const char *)cursor_bytes(&body, record_size);
  if (!record || body.at != body.end) return file_damaged(path, "its size is wrong", failure);
  json_error_t error;
  manifest->record = json_loadb(record, record_size, 0, &error);
  if (json_is_object(manifest->record)) return FILE_SOUND;
  if (!manifest->record && json_error_code(&error) == json_error_out_of_memory)
    return file_no_memory(path, failure);
  return file_damaged(path, "its record is not a JSON object", failure);
}

enum finding manifest_read_bytes(const char *path, struct bytes *file, struct failure *failure) {
  return file_read(path, LARGEST_FILE, file, failure);
}

enum finding manifest_read(const char *path, struct manifest *manifest, struct failure *failure) {
  *manifest = (struct manifest){0};
  struct bytes file;
  enum finding finding = manifest_read_bytes(path, &file, failure);
  if (finding == FILE_SOUND) finding = decode(path, file, manifest, failure);
  free(file.data);
  if (finding != FILE_SOUND) manifest_free(manifest);
  return finding;
}

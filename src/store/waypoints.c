#include "store/waypoints.h"

#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "store/packing.h"
#include "store/tally_bytes.h"

#define SIGNATURE "OCTABWAY"

enum { HEADER_SIZE = 52, LARGEST_TALLY = TALLY_HEADER_SIZE + 2 * VALUE_LIMIT * TALLY_ENTRY_SIZE };
_Static_assert(offsetof(struct waypoint, closing_hash) == HEADER_SIZE, "no padding in the header");

/* Values are read and written in pieces.  A multiple of eight values fills whole bytes. */
enum { PIECE = 1 << 13, PIECE_BYTES = 2 * PIECE + PACKING_SLACK };

/* Sizes */

uint64_t waypoint_size(uint64_t length, const struct tally *tally) {
  return HEADER_SIZE + packed_size(length, tally_width(tally)) + tally_encoded_size(tally) +
         HASH_SIZE;
}

uint64_t waypoint_spacing(uint64_t heap, uint64_t length, uint64_t size) {
  /* Each doubling of the table adds at most MOST_LEGS waypoints, of MOST_BYTES in all.  A leg is at
   * least LEG_TO_WAYPOINT times as long as a waypoint. */
  enum { MOST_LEGS = 512, MOST_BYTES = 8 << 20, LEG_TO_WAYPOINT = 16 };
  uint64_t legs = most(least(MOST_LEGS, MOST_BYTES / size), 1), leg = SEGMENT_HEAPS;
  uint64_t doubling = UINT64_C(1) << (63 - __builtin_clzll(heap));
  while (leg * legs < doubling || leg < LEG_TO_WAYPOINT * length) leg *= 2;
  return leg;
}

/* From the start of the waypoint. */
static uint64_t tally_offset(const struct waypoint *waypoint) {
  return HEADER_SIZE + packed_size(waypoint->length, waypoint->width);
}

static uint64_t tally_size(const struct waypoint *waypoint) {
  return waypoint->size - tally_offset(waypoint) - HASH_SIZE;
}

/* The index */

void waypoints_free(struct waypoints *waypoints) {
  journal_close(&waypoints->journal);
  free(waypoints->at);
  *waypoints = (struct waypoints){.journal = waypoints->journal};
}

static bool add_to_index(struct waypoints *waypoints, struct waypoint waypoint,
                         struct failure *failure) {
  struct waypoint *at = realloc(waypoints->at, (waypoints->count + 1) * sizeof *at);
  if (!at) return fail_for_memory(waypoints->journal.path.text, failure);
  at[waypoints->count++] = waypoint;
  waypoints->at = at;
  return true;
}

size_t waypoints_up_to(const struct waypoints *waypoints, uint64_t heap) {
  size_t low = 0, high = waypoints->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (waypoints->at[middle].heap <= heap)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

uint64_t waypoints_floor(const struct waypoints *waypoints, uint64_t heap) {
  size_t count = waypoints_up_to(waypoints, heap);
  return count ? waypoints->at[count - 1].heap : 0;
}

const struct waypoint *waypoints_after(const struct waypoints *waypoints, uint64_t heap) {
  size_t count = waypoints_up_to(waypoints, heap);
  return count < waypoints->count ? &waypoints->at[count] : NULL;
}

const struct waypoint *waypoints_holding(const struct waypoints *waypoints, uint64_t from,
                                         uint64_t to) {
  const struct waypoint *waypoint = waypoints_after(waypoints, to - 1);
  return waypoint && waypoint->heap - waypoint->length <= from ? waypoint : NULL;
}

void waypoints_cut(struct waypoints *waypoints, size_t count) {
  if (count >= waypoints->count) return;
  journal_cut(&waypoints->journal, waypoints->at[count].offset);
  waypoints->count = count;
}

struct saved_waypoints waypoints_describe(const struct waypoints *waypoints) {
  struct digest digest = {0};
  for (size_t i = 0; i < waypoints->count; i++) digest_add(&digest, waypoints->at[i].closing_hash);
  return (struct saved_waypoints){waypoints->count, journal_size(&waypoints->journal),
                                  digest_result(digest, NULL)};
}

/* Writing */

/* Adds the closing hash if the rest of the waypoint was `written`, and else takes that out. */
static bool finish(struct waypoints *waypoints, struct waypoint waypoint, bool written,
                   struct failure *failure) {
  struct journal *journal = &waypoints->journal;
  struct hash *closing = &waypoint.closing_hash;
  bool done = written &&
              journal_hash(journal, waypoint.offset, waypoint.size - HASH_SIZE, closing, failure) &&
              journal_add(journal, closing, HASH_SIZE, failure) &&
              add_to_index(waypoints, waypoint, failure);
  if (!done) journal_cut(journal, waypoint.offset);
  return done;
}

static bool find_width(struct waypoint *waypoint, struct source source, struct failure *failure) {
  for (uint64_t from = waypoint->heap - waypoint->length; from < waypoint->heap; from += PIECE) {
    uint16_t values[PIECE];
    size_t count = least(waypoint->heap - from, PIECE);
    if (!source.read(source.context, from, from + count, values, failure)) return false;
    waypoint->width = (uint32_t)most(waypoint->width, packing_width(values, count));
  }
  return true;
}

static bool write_values(struct journal *journal, const struct waypoint *waypoint,
                         struct source source, struct failure *failure) {
  for (uint64_t from = waypoint->heap - waypoint->length; from < waypoint->heap; from += PIECE) {
    uint16_t values[PIECE];
    uint8_t packed[PIECE_BYTES];
    size_t count = least(waypoint->heap - from, PIECE);
    if (!source.read(source.context, from, from + count, values, failure)) return false;
    pack_values(values, count, waypoint->width, packed);
    if (!journal_add(journal, packed, packed_size(count, waypoint->width), failure)) return false;
  }
  return true;
}

bool waypoints_add(struct waypoints *waypoints, uint64_t length, struct source values,
                   const struct tally *tally, struct hash leg_hash, struct failure *failure) {
  struct journal *journal = &waypoints->journal;
  struct waypoint waypoint = {.heap = tally->to, leg_hash, length, .offset = journal_size(journal)};
  memcpy(waypoint.signature, SIGNATURE, SIGNATURE_SIZE);
  if (!find_width(&waypoint, values, failure)) return false;
  struct bytes encoded = {malloc(tally_encoded_size(tally)), tally_encoded_size(tally)};
  if (!encoded.data) return fail_for_memory(journal->path.text, failure);
  tally_encode(encoded.data, tally);
  waypoint.size = tally_offset(&waypoint) + encoded.size + HASH_SIZE;
  bool written = journal_add(journal, &waypoint, HEADER_SIZE, failure) &&
                 write_values(journal, &waypoint, values, failure) &&
                 journal_add(journal, encoded.data, encoded.size, failure);
  free(encoded.data);
  return finish(waypoints, waypoint, written, failure);
}

bool waypoints_copy(struct waypoints *waypoints, const struct waypoints *from,
                    struct waypoint waypoint, struct failure *failure) {
  uint64_t at = waypoint.offset + HEADER_SIZE, end = waypoint.offset + waypoint.size - HASH_SIZE;
  waypoint.offset = journal_size(&waypoints->journal);
  bool written = journal_add(&waypoints->journal, &waypoint, HEADER_SIZE, failure);
  for (uint8_t piece[PIECE]; written && at < end; at += PIECE)
    written = journal_read(&from->journal, at, piece, least(end - at, PIECE), failure) &&
              journal_add(&waypoints->journal, piece, least(end - at, PIECE), failure);
  return finish(waypoints, waypoint, written, failure);
}

/* Reading */

static enum finding damaged(const struct waypoints *waypoints, struct failure *failure) {
  return file_damaged(waypoints->journal.path.text, "a waypoint is wrong", failure);
}

bool waypoint_read(const struct waypoints *waypoints, const struct waypoint *waypoint,
                   uint64_t from, uint64_t to, uint16_t *values, struct failure *failure) {
  uint64_t first = waypoint->heap - waypoint->length;
  while (from < to) {
    uint8_t packed[PIECE_BYTES] = {0};
    uint16_t piece[PIECE];
    /* Only every eighth value is sure to start a byte. */
    size_t skipped = (from - first) % 8, count = least(to - from + skipped, PIECE);
    uint64_t offset = HEADER_SIZE + packed_size(from - first - skipped, waypoint->width);
    if (!journal_read(&waypoints->journal, waypoint->offset + offset, packed,
                      packed_size(count, waypoint->width), failure))
      return false;
    unpack_values(packed, count, waypoint->width, piece);
    memcpy(values, piece + skipped, (count - skipped) * sizeof *values);
    values += count - skipped;
    from += count - skipped;
  }
  return true;
}

bool waypoint_tally(const struct waypoints *waypoints, const struct waypoint *waypoint,
                    struct tally *tally, struct failure *failure) {
  size_t size = tally_size(waypoint);
  uint8_t *bytes = malloc(size);
  if (!bytes) return fail_for_memory(waypoints->journal.path.text, failure);
  struct cursor body = {bytes, bytes + size};
  enum finding finding = FILE_ERROR;
  if (journal_read(&waypoints->journal, waypoint->offset + tally_offset(waypoint), bytes, size,
                   failure))
    finding = tally_decode(&body, tally, failure);
  bool fits = body.at == body.end && tally->from == 0 && tally->to == waypoint->heap;
  if (finding == FILE_DAMAGED || (finding == FILE_SOUND && !fits))
    finding = damaged(waypoints, failure);
  free(bytes);
  return finding == FILE_SOUND;
}

static bool header_is_valid(const struct waypoint *waypoint) {
  return memcmp(waypoint->signature, SIGNATURE, SIGNATURE_SIZE) == 0 &&
         waypoint->heap % SEGMENT_HEAPS == 0 && waypoint->length &&
         waypoint->length <= waypoint->heap && waypoint->width && waypoint->width <= 16 &&
         tally_size(waypoint) >= TALLY_HEADER_SIZE && tally_size(waypoint) <= LARGEST_TALLY;
}

/* Checks the waypoint at *offset, for a table of `heaps` heaps.  If it is sound, this adds it to
 * the index and moves *offset past it. */
static enum finding load_one(struct waypoints *waypoints, uint64_t *offset, uint64_t heaps,
                             struct failure *failure) {
  const struct journal *journal = &waypoints->journal;
  struct waypoint waypoint = {.offset = *offset};
  uint64_t room = journal->written - *offset;
  if (room < HEADER_SIZE) return damaged(waypoints, failure);
  if (!journal_read(journal, *offset, &waypoint, HEADER_SIZE, failure)) return FILE_ERROR;
  if (!header_is_valid(&waypoint) || waypoint.size > room || waypoint.heap > heaps ||
      waypoint.heap / SEGMENT_HEAPS <= waypoints_last_segment(waypoints))
    return damaged(waypoints, failure);
  struct hash hash;
  uint64_t hashed = waypoint.size - HASH_SIZE;
  if (!journal_hash(journal, *offset, hashed, &hash, failure) ||
      !journal_read(journal, *offset + hashed, &waypoint.closing_hash, HASH_SIZE, failure))
    return FILE_ERROR;
  if (!hash_equal(hash, waypoint.closing_hash)) return damaged(waypoints, failure);
  *offset += waypoint.size;
  return add_to_index(waypoints, waypoint, failure) ? FILE_SOUND : FILE_ERROR;
}

enum finding waypoints_open(struct waypoints *waypoints, const char *folder,
                            const struct manifest *manifest, struct failure *failure) {
  waypoints_free(waypoints);
  waypoints->unread = true;
  return journal_open(&waypoints->journal, path_in(folder, WAYPOINTS), manifest->waypoints.size,
                      failure);
}

enum finding waypoints_load(struct waypoints *waypoints, const struct manifest *manifest,
                            struct failure *failure) {
  if (!waypoints->unread) return FILE_SOUND;
  const char *path = waypoints->journal.path.text;
  struct saved_waypoints saved = manifest->waypoints;
  if (waypoints->journal.written < saved.size)
    return file_damaged(path, "it is cut short", failure);
  enum finding finding = FILE_SOUND;
  uint64_t offset = 0;
  while (finding == FILE_SOUND && waypoints->count < saved.count)
    finding = load_one(waypoints, &offset, manifest->extent.heaps, failure);
  if (finding == FILE_SOUND &&
      (offset != saved.size || !hash_equal(waypoints_describe(waypoints).hash, saved.hash)))
    finding = file_damaged(path, "its waypoints are not those of the manifest", failure);
  waypoints->unread = finding != FILE_SOUND;
  if (waypoints->unread) waypoints->count = 0;
  return finding;
}

/* Moves *offset to the next signature after it, or to the end of the file. */
static bool seek_signature(const struct journal *journal, uint64_t *offset,
                           struct failure *failure) {
  for (++*offset;; *offset += PIECE - SIGNATURE_SIZE) {
    uint8_t piece[PIECE];
    size_t size = least(journal->written - *offset, PIECE);
    if (!journal_read(journal, *offset, piece, size, failure)) return false;
    const uint8_t *found = find_bytes(piece, size, SIGNATURE, SIGNATURE_SIZE);
    if (!found && size == PIECE) continue;
    *offset += found ? (size_t)(found - piece) : size;
    return true;
  }
}

bool waypoints_salvage(struct waypoints *waypoints, const char *folder, uint64_t heaps,
                       struct failure *failure) {
  struct journal *journal = &waypoints->journal;
  if (journal_open(journal, path_in(folder, WAYPOINTS), UINT64_MAX, failure) == FILE_ERROR)
    return false;
  for (uint64_t offset = 0; offset < journal->written;) {
    enum finding finding = load_one(waypoints, &offset, heaps, failure);
    if (finding == FILE_ERROR) return false;
    if (finding == FILE_DAMAGED && !seek_signature(journal, &offset, failure)) return false;
  }
  return true;
}

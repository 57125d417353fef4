#include "read/format.h"

#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "read/notation.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "octab needs a little-endian machine: values are hashed as they lie in memory");

_Static_assert(offsetof(Manifest, game) == 336, "a Manifest must begin as its file does");

enum { SEGMENT_HEAD = 32, WAYPOINT_HEAD = 52, TALLY_HEAD = 20 };

static uint64_t field(const uint8_t *bytes, size_t size) {
  uint64_t number = 0;
  memcpy(&number, bytes, size);
  return number;
}

void hash_bytes(const void *bytes, size_t size, uint8_t *hash) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes, size));
  memcpy(hash, canonical.digest, HASH);
}

bool has_hash(const void *bytes, size_t size, const uint8_t *hash) {
  uint8_t own[HASH];
  hash_bytes(bytes, size, own);
  return memcmp(own, hash, HASH) == 0;
}

static const char *check_envelope(const uint8_t *bytes, size_t size, const char *magic) {
  if (size < 12 + HASH) return "it is cut short";
  if (memcmp(bytes, magic, 8) != 0) return "it does not begin as it should";
  return has_hash(bytes, size - HASH, bytes + size - HASH) ? NULL : "its closing hash is wrong";
}

// Reads a tally from the `left` bytes at `at`, and moves past it.
static const char *parse_tally(const uint8_t **at, uint64_t *left, StoredTally *tally) {
  if (*left < TALLY_HEAD) return "a tally is cut short";
  *tally = (StoredTally){field(*at, 8), field(*at + 8, 8), field(*at + 16, 4),
                         .bytes = *at + TALLY_HEAD};
  uint64_t size = TALLY_HEAD + tally->entries * TALLY_ENTRY, next_key = 0;
  if (size > *left) return "a tally is cut short";
  *at += size, *left -= size;
  uint64_t uncounted = tally->to - tally->from;
  for (uint64_t i = 0; i < tally->entries; i++) {
    const uint8_t *entry = tally->bytes + i * TALLY_ENTRY;
    uint64_t parity = field(entry + 2, 2), key = 2 * field(entry, 2) + parity;
    uint64_t count = field(entry + 4, 8), first = field(entry + 12, 8), last = field(entry + 20, 8);
    if (key < next_key || first % 2 != parity || last % 2 != parity || first < tally->from ||
        first > last || last >= tally->to || count == 0 || count > (last - first) / 2 + 1 ||
        count > uncounted)
      return "a tally has an impossible entry";
    next_key = key + 1;
    uncounted -= count;
  }
  return uncounted ? "a tally does not count all its heaps" : NULL;
}

static const char *parse_tallies(const uint8_t *bytes, size_t size, uint64_t offset, Manifest *m) {
  uint64_t taken = offset + m->record_bytes + HASH, left = size - taken;
  if (taken > size) return "its size is wrong";
  const uint8_t *at = bytes + offset;
  uint64_t fixed = m->dropped_to ? 2 : 1, second_from = m->version == 1 ? m->dropped_from : 0;
  if (m->tallies < fixed || m->tallies > left / TALLY_HEAD) return "its count of tallies is wrong";
  m->tally = allocate(m->tallies, sizeof *m->tally);
  for (uint64_t i = 0; i < m->tallies; i++) {
    StoredTally *tally = &m->tally[i];
    const char *problem = parse_tally(&at, &left, tally);
    if (problem) return problem;
    bool placed = i == 0      ? tally->from == 0 && tally->to == m->heaps
                  : i < fixed ? tally->from == second_from && tally->to == m->dropped_to
                              : tally->from == 0 && tally->to <= m->heaps &&
                                    (i == fixed || tally->to > tally[-1].to);
    if (!placed) return "a tally is of the wrong heaps";
  }
  return left ? "its size is wrong" : NULL;
}

// The fields that every version has.
static const char *parse_sizes(Manifest *m) {
  if (m->game_name[sizeof m->game_name - 1] || !parse_game(m->game_name, &m->game))
    return "it names no game";
  if (memcmp(m->game.name, m->game_name, sizeof m->game_name) != 0)  // both are padded with zeros
    return "its game is not in normal form";
  if (m->heaps > MAX_HEAPS) return "it claims more than 2^48 heaps";
  uint64_t sealed = m->heaps / SEGMENT, first = m->first_dropped, run = m->dropped_segments;
  if (m->keep > (m->version == 1 ? KEEP_WINDOW : CERTIFICATE) ||
      (run ? m->keep == KEEP_ALL || first == 0 || first > sealed || run > sealed - first
           : first != 0))
    return "its dropped segments are impossible";
  m->dropped_from = first * SEGMENT;
  m->dropped_to = (first + run) * SEGMENT;
  if (m->proved > m->heaps || (m->period == 0 && (m->preperiod || m->proved)))
    return "its period's fields contradict each other";
  return NULL;
}

// The fields that format 1 lacks.
static const char *parse_claims(Manifest *m) {
  if (m->mask >= VALUES || m->class_kind > m->game.has_position_class ||
      (m->mask == 0) != (m->dropped_to == 0))
    return "its class is impossible";
  m->class = (Class){m->mask, m->class_kind == 1};
  if (m->depth > m->heaps || m->depth_from > m->heaps) return "its depth is impossible";
  if (m->waypoints > m->heaps / SEGMENT ||
      m->waypoints > m->waypoint_bytes / (WAYPOINT_HEAD + TALLY_HEAD + HASH))
    return "its count of waypoints is impossible";
  Range dropped = {m->first_dropped, m->first_dropped + m->dropped_segments};
  Range run = {m->first_unlisted, m->first_unlisted + m->unlisted_segments};
  m->unlisted = m->version == 2 && m->keep == CERTIFICATE ? dropped : run;
  static const uint8_t zeros[offsetof(Manifest, game) - offsetof(Manifest, first_unlisted)];
  if (memcmp((uint8_t *)m + offsetof(Manifest, first_unlisted), zeros, sizeof zeros) == 0)
    return NULL;
  if (run.from < dropped.from || run.to <= run.from || run.to > dropped.to || run.to % 64 ||
      run.to + 4 > m->heaps / SEGMENT)
    return "its unlisted segments are impossible";
  return NULL;
}

const char *parse_manifest(const uint8_t *bytes, size_t size, Manifest *m) {
  static const size_t fields_end[VERSION] = {
      offsetof(Manifest, digest), offsetof(Manifest, first_unlisted), offsetof(Manifest, game)};
  *m = (Manifest){0};
  const char *problem = check_envelope(bytes, size, "OCTABMAN");
  if (problem) return problem;
  m->version = (uint32_t)field(bytes + 8, 4);
  if (m->version < 1 || m->version > VERSION) return "its version is not 1, 2 or 3";
  size_t end = fields_end[m->version - 1];
  if (size < end + HASH) return "it is cut short";
  memcpy(m, bytes, end);
  if ((problem = parse_sizes(m))) return problem;
  if (m->version > 1)
    return (problem = parse_claims(m)) ? problem : parse_tallies(bytes, size, end, m);
  // Format 1 has the value hashes next.  It has no waypoints, and claims no depth.
  m->hashes = bytes + end;
  m->depth_from = m->heaps;
  m->theorem_only = true;
  hash_bytes("", 0, m->waypoints_hash);
  return parse_tallies(bytes, size, end + HASH * segments_of(m->heaps), m);
}

unsigned stored_limit(const StoredTally *stored) {
  return stored->entries
             ? (unsigned)field(stored->bytes + (stored->entries - 1) * TALLY_ENTRY, 2) + 1
             : 0;
}

void load_tally(const StoredTally *stored, Tally *tally) {
  tally_clear(tally);
  tally_merge(tally, &stored->head);
  for (uint64_t i = 0; i < stored->entries; i++) {
    const uint8_t *entry = stored->bytes + i * TALLY_ENTRY;
    tally_add(tally, (unsigned)(2 * field(entry, 2) + field(entry + 2, 2)),
              (Cell){field(entry + 4, 8), field(entry + 12, 8), field(entry + 20, 8)});
  }
}

// Reads up to 8 bytes past the packed values.
static const char *unpack(const uint8_t *packed, uint64_t count, uint64_t width, uint16_t *values) {
  if (count * width % 8 && packed[count * width / 8] >> (count * width % 8))
    return "its spare bits are not 0";
  uint64_t ones = (UINT64_C(1) << width) - 1, all = 0, i = 0;
  for (; i + 4 <= count; i += 4) {  // four values always lie within eight bytes
    uint64_t bits = field(packed + i * width / 8, 8) >> i * width % 8, two = bits >> 2 * width;
    uint64_t four = (bits & ones) | (bits >> width & ones) << 16 | (two & ones) << 32 |
                    (two >> width & ones) << 48;
    memcpy(values + i, &four, sizeof four);
    all |= four;
  }
  for (; i < count; i++)
    all |= values[i] = (uint16_t)(field(packed + i * width / 8, 8) >> i * width % 8 & ones);
  all = (uint16_t)(all | all >> 16 | all >> 32 | all >> 48);
  return width > 1 && all >> (width - 1) == 0 ? "its width is not that of its values" : NULL;
}

// `packed` is scratch space of 2 * count + 8 bytes, and `values` has room for a whole segment.  The
// payload is decoded by way of `values`, so that `packed` may be the memory that holds the file.
const char *parse_segment(const uint8_t *bytes, size_t size, uint64_t first, uint64_t count,
                          uint8_t *packed, uint16_t *values) {
  const char *problem = check_envelope(bytes, size, "OCTABSEG");
  if (problem) return problem;
  if (size < SEGMENT_HEAD + HASH) return "it is cut short";
  if (field(bytes + 8, 4) != 1) return "its version is not 1";
  if (field(bytes + 12, 4) != count || field(bytes + 16, 8) != first)
    return "it holds other heaps than it should";
  uint64_t width = field(bytes + 24, 4), payload = field(bytes + 28, 4);
  if (payload != size - SEGMENT_HEAD - HASH) return "its size is wrong";
  if (width < 1 || width > 16) return "its width is impossible";
  size_t length = (count * width + 7) / 8;
  size_t decoded = ZSTD_decompress(values, length, bytes + SEGMENT_HEAD, payload);
  if (ZSTD_getErrorCode(decoded) == ZSTD_error_memory_allocation) finish(ERROR, "Out of memory.");
  if (decoded != length || ZSTD_findFrameCompressedSize(bytes + SEGMENT_HEAD, payload) != payload)
    return "its payload does not decode to the right length";
  memcpy(packed, values, length);
  memset(packed + length, 0, 8);
  return unpack(packed, count, width, values);
}

uint64_t waypoint_size(const uint8_t *first_16_bytes) { return field(first_16_bytes + 8, 8); }

const char *parse_waypoint(const uint8_t *bytes, Waypoint *w, StoredTally *tally) {
  if (w->size < WAYPOINT_HEAD + HASH) return "a waypoint is cut short";
  const char *problem = check_envelope(bytes, w->size, "OCTABWAY");
  if (problem) return problem;
  w->heap = field(bytes + 16, 8), w->length = field(bytes + 40, 8);
  memcpy(w->leg_hash, bytes + 24, HASH);
  memcpy(w->hash, bytes + w->size - HASH, HASH);
  uint64_t width = field(bytes + 48, 4), left = w->size - WAYPOINT_HEAD - HASH;
  if (w->heap % SEGMENT || w->heap > MAX_HEAPS || w->length < 1 || w->length > w->heap ||
      width < 1 || width > 16 || (w->length * width + 7) / 8 > left)
    return "a waypoint has impossible sizes";
  uint64_t packed = (w->length * width + 7) / 8;
  const uint8_t *at = bytes + WAYPOINT_HEAD + packed;
  left -= packed;
  if ((problem = parse_tally(&at, &left, tally))) return problem;
  return left || tally->from != 0 || tally->to != w->heap ? "a tally is of the wrong heaps" : NULL;
}

const char *unpack_waypoint(const uint8_t *bytes, uint16_t *values) {
  return unpack(bytes + WAYPOINT_HEAD, field(bytes + 40, 8), field(bytes + 48, 4), values);
}

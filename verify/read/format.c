#include "read/format.h"

#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "read/notation.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "octab needs a little-endian machine: values are hashed as they lie in memory");

enum { DIGEST_AT = 152, UNLISTED_AT = 240, TALLIES_AT = 336 };  // offsets in a manifest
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
  uint64_t rest = offset + field(bytes + 148, 4) + HASH, left = size - rest;
  if (rest > size) return "its size is wrong";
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

static const char *parse_claims(const uint8_t *bytes, Manifest *m) {
  uint64_t mask = field(bytes + 184, 4), kind = field(bytes + 188, 4);
  m->digest = bytes + 152, m->tail_hash = bytes + 168, m->waypoints_hash = bytes + 224;
  m->class = (Class){(unsigned)mask, kind == 1};
  m->depth = field(bytes + 192, 8), m->depth_from = field(bytes + 200, 8);
  m->waypoints = field(bytes + 208, 8), m->waypoint_bytes = field(bytes + 216, 8);
  if (mask >= VALUES || kind > m->game.has_position_class || (mask == 0) != (m->dropped_to == 0))
    return "its class is impossible";
  if (m->depth > m->heaps || m->depth_from > m->heaps) return "its depth is impossible";
  if (m->waypoints > m->heaps / SEGMENT ||
      m->waypoints > m->waypoint_bytes / (WAYPOINT_HEAD + TALLY_HEAD + HASH))
    return "its count of waypoints is impossible";
  return NULL;
}

static const char *parse_unlisted(const uint8_t *bytes, Manifest *m) {
  static const uint8_t zeros[TALLIES_AT - UNLISTED_AT];
  if (memcmp(bytes + UNLISTED_AT, zeros, sizeof zeros) == 0) return NULL;
  Range run = m->unlisted =
      (Range){field(bytes + 240, 8), field(bytes + 240, 8) + field(bytes + 248, 8)};
  m->before = bytes + 256, m->accumulators = bytes + 272;
  return run.from < m->dropped_from / SEGMENT || run.to <= run.from ||
                 run.to > m->dropped_to / SEGMENT || run.to % 64 || run.to + 4 > m->heaps / SEGMENT
             ? "its unlisted segments are impossible"
             : NULL;
}

// The fields that every version has.
static const char *parse_sizes(const uint8_t *bytes, size_t size, Manifest *m) {
  const char *problem = check_envelope(bytes, size, "OCTABMAN");
  if (problem) return problem;
  m->version = field(bytes + 8, 4);
  if (m->version < 1 || m->version > VERSION) return "its version is not 1, 2 or 3";
  if (size < DIGEST_AT + HASH) return "it is cut short";
  const char *name = (const char *)bytes + 16;
  char padded[sizeof m->game.name] = {0};
  if (name[sizeof padded - 1] || !parse_game(name, &m->game)) return "it names no game";
  memcpy(padded, m->game.name, strlen(m->game.name) + 1);
  if (memcmp(padded, name, sizeof padded) != 0) return "its game is not in normal form";
  m->keep = field(bytes + 12, 4);
  uint64_t first = field(bytes + 104, 8), run = field(bytes + 112, 8);
  m->generation = field(bytes + 88, 8);
  m->heaps = field(bytes + 96, 8);
  m->period = field(bytes + 120, 8);
  m->preperiod = field(bytes + 128, 8);
  m->proved = field(bytes + 136, 8);
  m->tallies = field(bytes + 144, 4);
  if (m->heaps > MAX_HEAPS) return "it claims more than 2^48 heaps";
  uint64_t sealed = m->heaps / SEGMENT;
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

// Format 1 has the value hashes in place of the later fields, no waypoints, and no claim of a
// depth.
static const char *parse_format_1(const uint8_t *bytes, size_t size, Manifest *m) {
  static uint8_t hash_of_nothing[HASH];
  hash_bytes("", 0, hash_of_nothing);
  m->hashes = bytes + DIGEST_AT, m->waypoints_hash = hash_of_nothing;
  m->depth_from = m->heaps, m->theorem_only = true;
  return parse_tallies(bytes, size, DIGEST_AT + HASH * segments_of(m->heaps), m);
}

const char *parse_manifest(const uint8_t *bytes, size_t size, Manifest *m) {
  *m = (Manifest){0};
  const char *problem = parse_sizes(bytes, size, m);
  if (problem) return problem;
  if (m->version == 1) return parse_format_1(bytes, size, m);
  uint64_t tallies_at = m->version == 2 ? UNLISTED_AT : TALLIES_AT;
  problem = size < tallies_at + HASH ? "it is cut short" : parse_claims(bytes, m);
  if (m->version == 2 && m->keep == CERTIFICATE)
    m->unlisted = (Range){m->dropped_from / SEGMENT, m->dropped_to / SEGMENT};
  if (m->version > 2 && !problem) problem = parse_unlisted(bytes, m);
  return problem ? problem : parse_tallies(bytes, size, tallies_at, m);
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

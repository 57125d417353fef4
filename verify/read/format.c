// The bytes of a manifest and of a segment, as docs/format.md defines them.  Nothing here is
// trusted: each size is bounded before it is used.
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/verdict.h"
#include "read/format.h"
#include "read/notation.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "octab needs a little-endian machine: values are hashed as they lie in memory");

enum { MANIFEST_HEAD = 152, SEGMENT_HEAD = 32, TALLY_HEAD = 20, ENTRY = 28 };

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

static const char *check_envelope(const uint8_t *bytes, size_t size, const char *magic) {
  uint8_t hash[HASH];
  if (size < 12 + HASH) return "it is cut short";
  if (memcmp(bytes, magic, 8) != 0) return "it does not begin as it should";
  hash_bytes(bytes, size - HASH, hash);
  return memcmp(hash, bytes + size - HASH, HASH) ? "its closing hash is wrong" : NULL;
}

static bool tally_is_sound(const StoredTally *tally) {
  uint64_t next_key = 0, heaps = 0;
  for (uint64_t i = 0; i < tally->entries; i++) {
    const uint8_t *entry = tally->bytes + i * ENTRY;
    uint64_t parity = field(entry + 2, 2), key = 2 * field(entry, 2) + parity;
    uint64_t count = field(entry + 4, 8), first = field(entry + 12, 8), last = field(entry + 20, 8);
    if (key < next_key || first % 2 != parity || last % 2 != parity || first < tally->from ||
        first > last || last >= tally->to || count == 0 || count > MAX_HEAPS)
      return false;
    next_key = key + 1;
    heaps += count / 2;  // halved, as 2^17 counts of 2^48 would overflow
  }
  return heaps <= tally->to - tally->from;
}

static const char *parse_tallies(const uint8_t *at, uint64_t left, Manifest *m) {
  uint64_t fixed = m->dropped_to ? 2 : 1;
  if (m->tallies < fixed || m->tallies > left / TALLY_HEAD) return "its count of tallies is wrong";
  m->tally = allocate(m->tallies, sizeof *m->tally);
  for (uint64_t i = 0; i < m->tallies; i++) {
    if (left < TALLY_HEAD) return "its tallies are cut short";
    StoredTally *tally = &m->tally[i];
    *tally = (StoredTally){field(at, 8), field(at + 8, 8), field(at + 16, 4), at + TALLY_HEAD};
    uint64_t size = TALLY_HEAD + tally->entries * ENTRY;
    if (size > left) return "its tallies are cut short";
    at += size, left -= size;
    bool placed = i == 0      ? tally->from == 0 && tally->to == m->heaps
                  : i < fixed ? tally->from == m->dropped_from && tally->to == m->dropped_to
                              : tally->from == 0 && tally->to <= m->heaps &&
                                    (i == fixed || tally->to > tally[-1].to);
    if (!placed) return "a tally is of the wrong heaps";
    if (!tally_is_sound(tally)) return "a tally has an impossible entry";
  }
  return left ? "its size is wrong" : NULL;
}

// The manifest points into `bytes`.  The caller frees manifest->tally.
const char *parse_manifest(const uint8_t *bytes, size_t size, Manifest *m) {
  *m = (Manifest){0};
  const char *problem = check_envelope(bytes, size, "OCTABMAN");
  if (problem) return problem;
  m->version = field(bytes + 8, 4);
  if (m->version != 1) return "its version is not 1";
  if (size < MANIFEST_HEAD + HASH) return "it is cut short";
  const char *name = (const char *)bytes + 16;
  char padded[sizeof m->game.name] = {0};
  if (name[sizeof padded - 1] || !parse_game(name, &m->game)) return "it names no game";
  memcpy(padded, m->game.name, strlen(m->game.name) + 1);
  if (memcmp(padded, name, sizeof padded) != 0) return "its game is not in normal form";
  uint64_t keep = field(bytes + 12, 4), first = field(bytes + 104, 8), run = field(bytes + 112, 8);
  m->generation = field(bytes + 88, 8);
  m->heaps = field(bytes + 96, 8);
  m->period = field(bytes + 120, 8);
  m->preperiod = field(bytes + 128, 8);
  m->proved = field(bytes + 136, 8);
  m->tallies = field(bytes + 144, 4);
  if (m->heaps > MAX_HEAPS) return "it claims more than 2^48 heaps";
  uint64_t sealed = m->heaps / SEGMENT;
  if (keep > 1 || (run ? keep == 0 || first > sealed || run > sealed - first : first != 0))
    return "its dropped segments are impossible";
  m->dropped_from = first * SEGMENT;
  m->dropped_to = (first + run) * SEGMENT;
  if (m->proved > m->heaps || (m->period == 0 && (m->preperiod || m->proved)))
    return "its period's fields contradict each other";
  m->hashes = bytes + MANIFEST_HEAD;
  uint64_t hashes = HASH * ((m->heaps + SEGMENT - 1) / SEGMENT);
  uint64_t rest = MANIFEST_HEAD + hashes + field(bytes + 148, 4) + HASH;
  return rest > size ? "its size is wrong" : parse_tallies(m->hashes + hashes, size - rest, m);
}

void load_tally(const StoredTally *stored, Tally *tally) {
  tally_clear(tally);
  for (uint64_t i = 0; i < stored->entries; i++) {
    const uint8_t *entry = stored->bytes + i * ENTRY;
    tally->cell[field(entry, 2)][field(entry + 2, 2)] =
        (Cell){field(entry + 4, 8), field(entry + 12, 8), field(entry + 20, 8)};
    tally->limit = (unsigned)field(entry, 2) + 1;
  }
}

// `packed` is scratch space of PACKED_SIZE bytes, and `values` has room for a whole segment.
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
  size_t decoded = ZSTD_decompress(packed, length, bytes + SEGMENT_HEAD, payload);
  if (ZSTD_getErrorCode(decoded) == ZSTD_error_memory_allocation) finish(ERROR, "Out of memory.");
  if (decoded != length || ZSTD_findFrameCompressedSize(bytes + SEGMENT_HEAD, payload) != payload)
    return "its payload does not decode to the right length";
  memset(packed + length, 0, 8);
  if (packed[count * width / 8] >> (count * width % 8)) return "its spare bits are not 0";
  uint64_t ones = (UINT64_C(1) << width) - 1, all = 0;
  for (uint64_t i = 0; i < count; i += 4) {  // four values always lie within eight bytes
    uint64_t bits = field(packed + i * width / 8, 8) >> i * width % 8, two = bits >> 2 * width;
    uint64_t four = (bits & ones) | (bits >> width & ones) << 16 | (two & ones) << 32 |
                    (two >> width & ones) << 48;
    memcpy(values + i, &four, sizeof four);
    all |= four;
  }
  all = (uint16_t)(all | all >> 16 | all >> 32 | all >> 48);
  return width > 1 && all >> (width - 1) == 0 ? "its width is not that of its values" : NULL;
}

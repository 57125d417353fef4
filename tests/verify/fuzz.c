// A libFuzzer target for the verifier's reader.  The input is a manifest or a segment file.  Its
// closing hash is mended, so that mutations reach the fields behind it.
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "base/verdict.h"
#include "model.h"
#include "read/format.h"

uint64_t manifests_accepted, segments_accepted;

static void require(bool condition) {
  if (!condition) abort();
}

// Uses everything that an accepted manifest points to, as the verifier would.
static void read_as_manifest(Bytes file) {
  static Tally tally;
  Manifest m;
  if (!parse_manifest(file.bytes, file.size, &m)) {
    manifests_accepted++;
    uint64_t figures[FIGURES];
    uint8_t digest[HASH];
    hash_bytes(m.hashes, (m.heaps + SEGMENT - 1) / SEGMENT * HASH, digest);
    require(m.dropped_from <= m.dropped_to && m.dropped_to <= m.heaps && m.proved <= m.heaps);
    for (uint64_t i = 0; i < m.tallies; i++) {
      load_tally(&m.tally[i], &tally);
      tally_figures(&tally, &m.game, (Class){1, m.game.has_position_class}, figures);
      require(figures[MAX_INDEX] == NONE || figures[MAX_INDEX] < m.heaps);
    }
  }
  free(m.tally);
}

static uint16_t values[SEGMENT];
static uint8_t packed[PACKED_SIZE];

// The values of an accepted segment must be those of its payload, read bit by bit.
static void read_as_segment(Bytes file) {
  uint32_t count = 0, width = 0;
  uint64_t first = 0;
  if (file.size >= 32) {
    memcpy(&count, file.bytes + 12, sizeof count);
    memcpy(&first, file.bytes + 16, sizeof first);
    memcpy(&width, file.bytes + 24, sizeof width);
  }
  count = (count - 1) % SEGMENT + 1;  // what a manifest can imply
  if (parse_segment(file.bytes, file.size, first, count, packed, values)) return;
  segments_accepted++;
  require(!ZSTD_isError(
      ZSTD_decompress(packed, sizeof packed, file.bytes + 32, file.size - 32 - HASH)));
  for (uint64_t i = 0, bit = 0; i < count; i++) {
    unsigned value = 0;
    for (unsigned j = 0; j < width; j++, bit++)
      value |= ((unsigned)packed[bit / 8] >> bit % 8 & 1U) << j;
    require(values[i] == value);
  }
}

// Mutations seldom survive zstd, so the input is also taken as values, of a width that it picks.
static void read_as_values(const uint8_t *data, size_t size) {
  uint16_t given[64];
  size_t count = MIN(size / 2, 64);
  if (count == 0) return;
  memcpy(given, data + size - 2 * count, 2 * count);
  for (size_t i = 0; i < count; i++) given[i] = (uint16_t)(given[i] >> data[size - 1] % 16);
  Bytes file = segment_file(given, SEGMENT, count);
  require(!parse_segment(file.bytes, file.size, SEGMENT, count, packed, values));
  require(memcmp(values, given, 2 * count) == 0);
  free(file.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes file = {allocate(size, 1), size};
  memcpy(file.bytes, data, size);
  seal(file);
  read_as_manifest(file);
  read_as_segment(file);
  read_as_values(data, size);
  free(file.bytes);
  return 0;
}

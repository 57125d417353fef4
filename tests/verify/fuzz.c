// A libFuzzer target for the verifier's reader.  The input is a manifest, a segment file or a
// waypoint.  Its closing hash is mended, so that mutations reach the fields behind it.
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "model.h"
#include "read/format.h"
#include "read/notation.h"

uint64_t manifests_accepted, segments_accepted, waypoints_accepted;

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
    if (m.version == 1) hash_bytes(m.hashes, (m.heaps + SEGMENT - 1) / SEGMENT * HASH, digest);
    require(m.depth <= m.heaps && m.waypoints <= m.heaps / SEGMENT && m.class.mask < VALUES);
    require(m.dropped_from <= m.dropped_to && m.dropped_to <= m.heaps && m.proved <= m.heaps);
    for (uint64_t i = 0; i < m.tallies; i++) {
      load_tally(&m.tally[i], &tally);
      tally_figures(&tally, &m.game, (Class){1, m.game.has_position_class}, figures);
      require(figures[MAX_INDEX] == NONE || figures[MAX_INDEX] < m.heaps);
    }
  }
  release(m.tally);
}

static uint16_t values[SEGMENT];
static uint8_t packed[2 * SEGMENT + 8];

static unsigned bit_by_bit(const uint8_t *bytes, uint64_t index, unsigned width) {
  unsigned value = 0;
  for (uint64_t j = 0, bit = index * width; j < width; j++, bit++)
    value |= ((unsigned)bytes[bit / 8] >> bit % 8 & 1U) << j;
  return value;
}

// Its values get no more room than it says that they need.
static void read_as_waypoint(Bytes file) {
  static Tally tally;
  Waypoint waypoint = {.size = file.size};
  StoredTally stored;
  if (parse_waypoint(file.bytes, &waypoint, &stored)) return;
  require(waypoint.length <= 8 * file.size && stored.to == waypoint.heap);
  load_tally(&stored, &tally);
  uint16_t *own = allocate(waypoint.length, sizeof *own);
  if (!unpack_waypoint(file.bytes, own)) {
    waypoints_accepted++;
    for (uint64_t i = 0; i < waypoint.length; i++)
      require(own[i] == bit_by_bit(file.bytes + 52, i, file.bytes[48]));
  }
  release(own);
}

// A game's normal form must be read as itself.
static void read_as_word(const uint8_t *data, size_t size) {
  char *word = allocate(size + 1, 1);
  memcpy(word, data, size);
  uint64_t number;
  Game game, again;
  parse_count(word, &number);
  parse_size(word, &number);
  if (parse_game(word, &game))
    require(parse_game(game.name, &again) && strcmp(game.name, again.name) == 0 &&
            memcmp(game.digit, again.digit, sizeof game.digit) == 0);
  release(word);
}

// The values of an accepted segment must be those of its payload.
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
  for (uint64_t i = 0; i < count; i++) require(values[i] == bit_by_bit(packed, i, width));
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
  read_as_waypoint(file);
  read_as_values(data, size);
  read_as_word(data, size);
  release(file.bytes);
  return 0;
}

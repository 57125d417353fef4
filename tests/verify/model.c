#include "model.h"

#define XXH_INLINE_ALL  // for its default secret
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum { SEGMENT = 1 << 20, HASH = 16 };

// Counts each move by its value, but for the splits whose parts both exceed `depth`.
static void add_options(const char *game, const uint16_t *values, size_t heap, uint32_t *moves,
                        size_t depth) {
  bool grundy = strcmp(game, "grundy") == 0, endless = strstr(game, "1...");
  size_t places = grundy ? 0 : strspn(game + 2, "01234567");
  moves[0] += endless && heap > places;
  for (size_t take = 0; take <= places && take <= heap; take++) {
    int digit = grundy ? 4 : game[take ? take + 1 : 0] - '0';
    size_t remainder = heap - take;
    if (digit & 1 && remainder == 0) moves[0]++;
    if (digit & 2 && remainder > 0) moves[values[remainder]]++;
    for (size_t part = 1; digit & 4 && 2 * part + grundy <= remainder && part <= depth; part++)
      moves[values[part] ^ values[remainder - part]]++;
  }
}

void count_options(const char *game, const uint16_t *values, size_t heap, uint32_t *moves) {
  memset(moves, 0, MODEL_VALUES * sizeof *moves);
  add_options(game, values, heap, moves, heap);
}

size_t first_deeper(const char *game, const uint16_t *values, size_t from, size_t to,
                    size_t depth) {
  static uint32_t moves[MODEL_VALUES];
  for (; from < to; from++) {
    memset(moves, 0, values[from] * sizeof *moves);
    add_options(game, values, from, moves, depth);
    if (first_absent(moves, 0) < values[from]) break;
  }
  return from;
}

size_t deepest(const char *game, const uint16_t *values, size_t heaps) {
  size_t depth = 0;
  for (size_t heap = 0; (heap = first_deeper(game, values, heap, heaps, depth)) < heaps;) depth++;
  return depth;
}

uint16_t first_absent(const uint32_t *moves, unsigned least) {
  while (moves[least]) least++;
  return (uint16_t)least;
}

void compute(const char *game, uint16_t *values, size_t from, size_t to) {
  static uint32_t moves[MODEL_VALUES];
  size_t used = 1;  // a power of two above every value so far
  memset(moves, 0, sizeof moves);
  for (size_t heap = 0; heap < to; heap++) {
    if (heap >= from) {
      add_options(game, values, heap, moves, heap);
      values[heap] = first_absent(moves, 0);
      memset(moves, 0, used * sizeof *moves);
    }
    while (used <= values[heap]) used *= 2;
  }
}

// Returns where the new bytes, which are zero, begin.
static uint8_t *grow(Bytes *file, size_t size) {
  uint8_t *bytes = realloc(file->bytes, file->size + size + 1);
  if (!bytes) abort();
  *file = (Bytes){bytes, file->size + size};
  return memset(bytes + file->size - size, 0, size);
}

static void put(Bytes *file, uint64_t number, size_t size) {
  uint8_t *at = grow(file, size);
  for (size_t i = 0; i < size; i++) at[i] = (uint8_t)(number >> 8 * i);
}

static void put_text(Bytes *file, const char *text, size_t size) {
  memcpy(grow(file, size), text, strnlen(text, size));
}

static void hash(const void *bytes, size_t size, uint8_t *into) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes, size));
  memcpy(into, &canonical, HASH);
}

void seal(Bytes file) {
  if (file.size >= HASH) hash(file.bytes, file.size - HASH, file.bytes + file.size - HASH);
}

static uint64_t stretched(const Claims *c, uint64_t heap) {
  return heap == c->heaps ? heap + c->stretch * SEGMENT : heap;
}

static void put_tally(Bytes *file, const Claims *c, uint64_t from, uint64_t to) {
  struct {
    uint64_t count, first, last;
  } *cell = calloc(2 * MODEL_VALUES, sizeof *cell);
  if (!cell) abort();
  uint64_t entries = 0;
  for (uint64_t heap = from; heap < to; heap++) {
    uint64_t key = 2 * (uint64_t)c->counted[heap] + heap % 2;
    if (cell[key].count++ == 0) cell[key].first = heap, entries++;
    cell[key].last = heap;
  }
  for (uint64_t added = stretched(c, to) - to, parity = 0; added && parity < 2; parity++) {
    uint64_t key = 2 * (uint64_t)c->counted[to - 2 + parity] + parity;
    cell[key].count += added / 2, cell[key].last += added;
  }
  put(file, from, 8), put(file, stretched(c, to), 8), put(file, entries, 4);
  for (uint64_t key = 0; key < 2 * MODEL_VALUES; key++) {
    if (cell[key].count == 0) continue;
    put(file, key / 2, 2), put(file, key % 2, 2);
    put(file, cell[key].count, 8), put(file, cell[key].first, 8), put(file, cell[key].last, 8);
  }
  free(cell);
}

static void put_bytes(Bytes *file, Bytes more) {
  if (more.size) memcpy(grow(file, more.size), more.bytes, more.size);
  free(more.bytes);
}

static void put_hash(Bytes *file, Bytes of) {
  hash(of.bytes, of.size, grow(file, HASH));
  free(of.bytes);
}

static Bytes value_hashes(const uint16_t *values, uint64_t from, uint64_t to) {
  Bytes hashes = {0};
  for (; from < to; from += SEGMENT)
    hash(values + from, 2 * (to - from < SEGMENT ? to - from : SEGMENT), grow(&hashes, HASH));
  return hashes;
}

static Bytes pack(const uint16_t *values, uint64_t count, uint64_t *width) {
  *width = 1;
  for (uint64_t i = 0; i < count; i++)
    while (values[i] >> *width) ++*width;
  Bytes packed = {0};
  uint8_t *bytes = grow(&packed, (count * *width + 7) / 8);
  for (uint64_t i = 0, bit = 0, w = *width; i < count; i++)
    for (uint64_t j = 0; j < w; j++, bit++)
      bytes[bit / 8] |= (uint8_t)((values[i] >> j & 1) << bit % 8);
  return packed;
}

// Adds the waypoints to `file`, and returns their closing hashes.
static Bytes put_waypoints(Bytes *file, const Claims *c) {
  Bytes closing = {0};
  for (const uint64_t *heap = c->waypoints; heap && *heap; heap++) {
    uint64_t width;
    uint64_t length = c->length < *heap ? c->length : *heap;
    Bytes one = {0}, packed = pack(c->waypoint_values + *heap - length, length, &width);
    put_text(&one, "OCTABWAY", 8);
    put(&one, 0, 8), put(&one, stretched(c, *heap), 8);
    put_hash(&one, value_hashes(c->values, heap == c->waypoints ? 0 : heap[-1], *heap));
    put(&one, length, 8), put(&one, width, 4);
    put_bytes(&one, packed);
    put_tally(&one, c, 0, *heap);
    grow(&one, HASH);
    memcpy(one.bytes + 8, &one.size, 8);
    seal(one);
    memcpy(grow(&closing, HASH), one.bytes + one.size - HASH, HASH);
    put_bytes(file, one);
  }
  return closing;
}

Bytes waypoints_file(const Claims *c) {
  Bytes file = {0};
  free(put_waypoints(&file, c).bytes);
  return file;
}

Bytes hashes_file(const Claims *c) {
  if (c->version == 2 && c->certificate)
    return value_hashes(c->values, 0, c->first_dropped * SEGMENT);
  Bytes file = value_hashes(c->values, 0, c->unlisted_from * SEGMENT);
  put_bytes(&file, value_hashes(c->values, c->unlisted_to * SEGMENT, c->heaps / SEGMENT * SEGMENT));
  return file;
}

static uint64_t word_at(const uint8_t *bytes) {
  uint64_t word;
  return memcpy(&word, bytes, sizeof word), word;
}

// XXH3's accumulators after whole blocks, by its specification.
static void put_accumulators(Bytes *file, Bytes input) {
  uint64_t sum[8] = {0xC2B2AE3D,         0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9,
                     0x85EBCA77C2B2AE63, 0x85EBCA77,         0x27D4EB2F165667C5, 0x9E3779B1};
  for (size_t stripe = 0; stripe < input.size / 64; stripe++) {
    for (size_t i = 0; i < 8; i++) {
      uint64_t word = word_at(input.bytes + 64 * stripe + 8 * i);
      uint64_t keyed = word ^ word_at(XXH3_kSecret + 8 * (stripe % 16 + i));
      sum[i ^ 1] += word, sum[i] += (keyed & UINT32_MAX) * (keyed >> 32);
    }
    for (size_t i = 0; i < 8 && stripe % 16 == 15; i++)
      sum[i] = (sum[i] ^ sum[i] >> 47 ^ word_at(XXH3_kSecret + 128 + 8 * i)) * 0x9E3779B1;
  }
  for (size_t i = 0; i < 8; i++) put(file, sum[i], 8);
  free(input.bytes);
}

static void put_unlisted(Bytes *file, const Claims *c) {
  put(file, c->unlisted_from, 8), put(file, c->unlisted_to - c->unlisted_from, 8);
  if (c->unlisted_to == 0) {
    grow(file, HASH + 64);
    return;
  }
  put_hash(file, value_hashes(c->values, 0, c->unlisted_from * SEGMENT));
  put_accumulators(file, value_hashes(c->values, 0, c->unlisted_to * SEGMENT));
}

static void put_version_2(Bytes *file, const Claims *c) {
  put_hash(file, value_hashes(c->values, 0, c->digest_of));
  if (c->heaps % SEGMENT == 0) grow(file, HASH);
  put_bytes(file, value_hashes(c->values, c->heaps - c->heaps % SEGMENT, c->heaps));
  put(file, c->mask, 4), put(file, c->position, 4);
  put(file, c->depth, 8), put(file, c->depth_from, 8);
  Bytes waypoints = {0}, closing = put_waypoints(&waypoints, c);
  put(file, closing.size / HASH, 8), put(file, waypoints.size, 8);
  put_hash(file, closing);
  free(waypoints.bytes);
}

Bytes manifest_file(const Claims *c) {
  Bytes file = {0};
  put_text(&file, "OCTABMAN", 8);
  put(&file, c->version, 4), put(&file, c->certificate ? 2 : c->dropped > 0, 4);
  put_text(&file, c->game, 72);
  put(&file, c->generation, 8), put(&file, stretched(c, c->heaps), 8);
  put(&file, c->first_dropped, 8), put(&file, c->dropped + c->stretch, 8);
  put(&file, c->period, 8), put(&file, c->preperiod, 8), put(&file, c->proved, 8);
  put(&file, 1U + (c->dropped > 0) + (c->tally_at > 0), 4), put(&file, 2, 4);
  if (c->version == 1)
    put_bytes(&file, value_hashes(c->values, 0, c->heaps));
  else
    put_version_2(&file, c);
  if (c->version == 3) put_unlisted(&file, c);
  put_tally(&file, c, 0, c->heaps);
  if (c->dropped)
    put_tally(&file, c, c->version == 1 ? c->first_dropped * SEGMENT : 0,
              (c->first_dropped + c->dropped) * SEGMENT);
  if (c->tally_at) put_tally(&file, c, 0, c->tally_at);
  put_text(&file, "{}", 2);
  grow(&file, HASH);
  seal(file);
  return file;
}

Bytes segment_file(const uint16_t *values, uint64_t first, uint64_t count) {
  uint64_t width;
  Bytes packed = pack(values, count, &width), frame = {0}, file = {0};
  ZSTD_CCtx *context = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  grow(&frame, ZSTD_compressBound(packed.size));
  frame.size = ZSTD_compress2(context, frame.bytes, frame.size, packed.bytes, packed.size);
  ZSTD_freeCCtx(context);
  put_text(&file, "OCTABSEG", 8);
  put(&file, 1, 4), put(&file, count, 4), put(&file, first, 8);
  put(&file, width, 4), put(&file, frame.size, 4);
  memcpy(grow(&file, frame.size), frame.bytes, frame.size);
  grow(&file, HASH);
  seal(file);
  free(frame.bytes);
  free(packed.bytes);
  return file;
}

uint64_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return *state >> 33;
}

/* The primitives in plain C.  Options are scattered as bytes, since a store needs no load and so
 * waits for nothing, and the bytes are then packed into bits.  Every option is looked at. */
#include <string.h>

#include "kernel/primitives.h"

/* The byte maps of this many lanes share the first-level cache. */
enum { MAP_LANES = 8, MAP_BOUND = 4096, ROW_BLOCK = 8192, OPTION_ROWS = 32 };

static void pack(const uint8_t *map, unsigned count, uint64_t *set) {
  for (unsigned at = 0; at < count; at += 8) {
    uint64_t bytes = 0;
    for (unsigned i = 0; i < 8; i++) bytes |= (uint64_t)map[at + i] << 8 * i;
    set[at / 64] |= bytes * UINT64_C(0x0102040810204080) >> 56 << at % 64;
  }
}

/* Marks the options from..from+count-1 of MAP_LANES lanes.  The others land on a spare byte. */
static void scatter(struct rows rows, const uint16_t *rest, unsigned from, unsigned count,
                    uint64_t *bits, size_t stride) {
  uint8_t maps[MAP_LANES * (MAP_BOUND + 8)];
  uint16_t size = (uint16_t)(count + 8), start[MAP_LANES];
  memset(maps, 0, (size_t)MAP_LANES * size);
  for (unsigned lane = 0; lane < MAP_LANES; lane++) start[lane] = (uint16_t)(lane * size);
  for (size_t first = 0; first < rows.count; first += OPTION_ROWS) {
    size_t some = rows.count - first < OPTION_ROWS ? rows.count - first : OPTION_ROWS;
    uint16_t place[OPTION_ROWS][MAP_LANES];
    for (size_t row = 0; row < some; row++) {
      const uint16_t *slice = rest - rows.back[first + row];
      uint16_t code = (uint16_t)(rows.code[first + row] ^ from);
#pragma omp simd
      for (unsigned lane = 0; lane < MAP_LANES; lane++) {
        uint16_t option = slice[lane] ^ code;
        place[row][lane] = (uint16_t)(start[lane] + (option < count ? option : count));
      }
    }
    for (size_t row = 0; row < some; row++)
      for (unsigned lane = 0; lane < MAP_LANES; lane++) maps[place[row][lane]] = 1;
  }
  for (unsigned lane = 0; lane < MAP_LANES; lane++)
    pack(maps + start[lane], count, bits + lane * stride + from / 64);
}

static void mark(struct rows rows, const uint16_t *rest, struct sets sets) {
  for (size_t first = 0; first < rows.count; first += ROW_BLOCK) {
    struct rows block = rows_part(rows, first, ROW_BLOCK);
    for (unsigned lane = 0; lane < sets.lanes; lane += MAP_LANES)
      for (unsigned from = 0; from < sets.bound; from += MAP_BOUND)
        scatter(block, rest + lane, from,
                sets.bound - from < MAP_BOUND ? sets.bound - from : MAP_BOUND,
                sets.bits + lane * sets.stride, sets.stride);
  }
}

static void match(struct rows rows, const uint16_t *rest, struct candidates *candidates) {
  uint8_t offsets[MATCH_ROWS][GROUP_LANES];
  for (size_t row = 0; row < rows.count; row++) {
    const uint16_t *slice = rest - rows.back[row];
    uint16_t code = rows.code[row];
#pragma omp simd
    for (unsigned lane = 0; lane < GROUP_LANES; lane++) {
      int16_t offset = (int16_t)((slice[lane] ^ code) - candidates->base[lane]);
      int16_t raised = (int16_t)(offset < 0 ? 0 : offset);
      offsets[row][lane] = (uint8_t)(raised > UINT8_MAX ? UINT8_MAX : raised);
    }
  }
  /* GNU vectors, which every compiler maps to its baseline instructions. */
  typedef uint8_t bytes __attribute__((vector_size(16), aligned(1), may_alias));
  for (unsigned slot = 0; slot < candidates->slots; slot++) {
    const bytes *wanted = (const bytes *)candidates->offset[slot];
    bytes low = {0}, high = {0};
#pragma GCC unroll 4
    for (size_t row = 0; row < rows.count; row++) {
      low |= (bytes)(((const bytes *)offsets[row])[0] == wanted[0]);
      high |= (bytes)(((const bytes *)offsets[row])[1] == wanted[1]);
    }
    for (unsigned lane = 0; lane < 16; lane++)
      candidates->found[slot] |= (low[lane] & 1U) << lane | (high[lane] & 1U) << (lane + 16);
  }
}

static size_t find(const uint16_t *up, const uint16_t *down, size_t count, uint16_t code) {
  enum { STEP = 32 };
  size_t at = 0;
  for (; at + STEP <= count; at += STEP) {
    const uint16_t *low = down - at - (STEP - 1);
    uint16_t hit = 0;
#pragma omp simd reduction(| : hit)
    for (size_t i = 0; i < STEP; i++) hit |= (up[at + i] ^ low[STEP - 1 - i]) == code ? 0xffff : 0;
    if (hit) return at;
  }
  while (at < count && (up[at] ^ *(down - at)) != code) at++;
  return at;
}

static double mark_cost(unsigned bound) {
  unsigned passes = (bound + MAP_BOUND - 1) / MAP_BOUND;
  return 1.2 * passes;
}

const struct primitives portable_primitives = {mark, match, find, mark_cost, 0.2, 0.04, 0.3};

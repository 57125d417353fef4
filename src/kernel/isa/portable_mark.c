/* Marking in plain C.  Options are scattered as bytes, since a store needs no load and so
 * waits for nothing, and the bytes are then packed into bits.  Every option is looked at. */
#include "kernel/isa/portable_mark.h"

#include <string.h>

/* The byte maps of this many lanes share the first-level cache. */
enum { MAP_LANES = 8, MAP_BOUND = 4096, ROW_BLOCK = 8192, OPTION_ROWS = 32 };

static void pack(const uint8_t *map, unsigned count, uint64_t *set) {
  for (unsigned at = 0; at < count; at += 8) {
    uint64_t bytes = 0;
    for (unsigned i = 0; i < 8; i++) bytes |= (uint64_t)map[at + i] << 8 * i;
    set[at / 64] |= bytes * UINT64_C(0x0102040810204080) >> 56 << at % 64;
  }
}

/* Marks the options under `count` of MAP_LANES lanes.  The others land on a spare byte. */
static void scatter(struct rows rows, const uint16_t *remainder, unsigned count, uint64_t *bits,
                    size_t stride) {
  uint8_t maps[MAP_LANES * (MAP_BOUND + 8)];
  uint16_t size = (uint16_t)(count + 8), start[MAP_LANES];
  /* Options are compared with the sign flipped, since every baseline has a signed minimum. */
  enum { SIGN = 0x8000 };
  int16_t spare = (int16_t)(count ^ SIGN);
  memset(maps, 0, (size_t)MAP_LANES * size);
  for (unsigned lane = 0; lane < MAP_LANES; lane++) start[lane] = (uint16_t)(lane * size);
  for (size_t first = 0; first < rows.count; first += OPTION_ROWS) {
    size_t some = rows.count - first < OPTION_ROWS ? rows.count - first : OPTION_ROWS;
    uint16_t place[OPTION_ROWS][MAP_LANES];
    for (size_t row = 0; row < some; row++) {
      const uint16_t *slice = remainder - rows.back[first + row];
      uint16_t label = (uint16_t)(rows.label[first + row] ^ SIGN);
#pragma omp simd
      for (unsigned lane = 0; lane < MAP_LANES; lane++) {
        int16_t option = (int16_t)(slice[lane] ^ label);
        place[row][lane] = (uint16_t)((start[lane] ^ SIGN) + (option < spare ? option : spare));
      }
    }
#pragma GCC unroll 2
    for (size_t row = 0; row < some; row++)
      for (unsigned lane = 0; lane < MAP_LANES; lane++) maps[place[row][lane]] = 1;
  }
  for (unsigned lane = 0; lane < MAP_LANES; lane++)
    pack(maps + start[lane], count, bits + lane * stride);
}

/* Wider maps would not fit the cache, so each option sets its bit.  Equal words are then seldom
 * near one another. */
static void set_bits(struct rows rows, const uint16_t *remainder, unsigned bound, uint64_t *bits,
                     size_t stride) {
  for (size_t first = 0; first < rows.count; first += OPTION_ROWS) {
    size_t some = rows.count - first < OPTION_ROWS ? rows.count - first : OPTION_ROWS;
    uint16_t place[OPTION_ROWS][MAP_LANES], bit[OPTION_ROWS][MAP_LANES];
    for (size_t row = 0; row < some; row++) {
      const uint16_t *slice = remainder - rows.back[first + row];
      uint16_t label = rows.label[first + row], last = (uint16_t)(bound - 1),
               room = (uint16_t)(8 * stride - 1);
#pragma omp simd
      for (unsigned lane = 0; lane < MAP_LANES; lane++) {
        uint16_t option = slice[lane] ^ label, low = (uint16_t)((option & 1) + 1);
        low = (uint16_t)(low * (option & 2 ? 4 : 1) * (option & 4 ? 16 : 1));
        place[row][lane] = option >> 3 & room;
        bit[row][lane] = option <= last ? low : 0;
      }
    }
    for (size_t row = 0; row < some; row++)
#pragma GCC unroll 8
      for (unsigned lane = 0; lane < MAP_LANES; lane++)
        ((uint8_t *)(bits + lane * stride))[place[row][lane]] |= (uint8_t)bit[row][lane];
  }
}

void portable_mark(struct rows rows, const uint16_t *remainder, struct sets sets) {
  for (size_t first = 0; first < rows.count; first += ROW_BLOCK) {
    struct rows block = rows_part(rows, first, ROW_BLOCK);
    for (unsigned lane = 0; lane < sets.lanes; lane += MAP_LANES)
      (sets.bound <= MAP_BOUND ? scatter : set_bits)(block, remainder + lane, sets.bound,
                                                     sets.bits + lane * sets.stride, sets.stride);
  }
}

void portable_lacking(struct runs runs, const uint64_t *set, unsigned end, uint16_t *options,
                      uint64_t *lacked) {
  for (size_t run = 0; run < runs.count; run++, options += 64) {
    const uint16_t *small = runs.small + 64 * run, *large = runs.large + 64 * run;
#pragma omp simd
    for (unsigned i = 0; i < 64; i++) options[i] = small[i] ^ large[i];
    uint64_t bits = 0;
    for (unsigned i = 64; i-- > 0;) {
      bool wanted = options[i] < end;
      bits = 2 * bits + (wanted & !set_has(set, wanted ? options[i] : 0));
    }
    lacked[run] = bits;
  }
}

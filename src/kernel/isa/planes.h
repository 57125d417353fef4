/* The audit's loops, on bit planes.  The file that includes this defines the functions that are
 * only declared here. */
#ifndef OCTAB_PLANES_H
#define OCTAB_PLANES_H

#include "kernel/coding.h"
#include "kernel/isa/stream_loops.h"
#include "kernel/isa/vectors.h"

/* The labels less `first`, as bytes, with NO_INDEX for each that does not fit. */
static INLINE TARGET bytes narrow(const uint16_t *labels, uint16_t first);

/* One bit of each byte. */
static INLINE TARGET uint64_t bit_of_each(bytes some, unsigned bit);

static INLINE TARGET words having(const words *slices, unsigned nibble) {
  words all = ~(words){0};
#pragma GCC unroll 4
  for (unsigned bit = 0; bit < 4; bit++) all &= nibble >> bit & 1 ? slices[bit] : ~slices[bit];
  return all;
}

static TARGET void make_planes(const uint16_t *labels, size_t heaps, uint8_t *planes, size_t stride,
                               unsigned from, unsigned indices) {
  for (size_t first = 0; first < heaps; first += STRIP_HEAPS) {
    size_t some = heaps - first < STRIP_HEAPS ? heaps - first : STRIP_HEAPS;
    alignas(64) uint8_t slice[8][STRIP_BYTES];
    for (size_t heap = 0; heap < some; heap += VECTOR_BYTES) {
      __builtin_prefetch(labels + first + heap + 1024);
      __builtin_prefetch(labels + first + heap + 1024 + VECTOR_SHORTS);
      bytes index = narrow(labels + first + heap, (uint16_t)(COMMON + from));
#pragma GCC unroll 8
      for (unsigned bit = 0; bit < 8; bit++) {
        uint64_t bits = bit_of_each(index, bit);
        memcpy(&slice[bit][heap / 8], &bits, VECTOR_BYTES / 8);
      }
    }
    for (size_t at = 0; at < some / 8; at += VECTOR_BYTES) {
      words slices[8];
      for (unsigned bit = 0; bit < 8; bit++) slices[bit] = load_words(&slice[bit][at]);
      for (unsigned group = 0; 16 * group < indices; group++) {
        words high = having(slices + 4, group);
#pragma GCC unroll 16
        for (unsigned low = 0; low < 16; low++)
          if (16 * group + low < indices)
            *(words *)(planes + (16 * group + low) * stride + first / 8 + at) =
                high & having(slices, low);
      }
    }
  }
}

/* Adds up fields of 2 bits, then of 4, 8 and 16, each before it can overflow. */
static TARGET void count_plane(const uint8_t *plane, size_t strips, uint64_t counts[2]) {
  const uint64_t bytes_of = UINT64_MAX / 255, shorts_of = UINT64_MAX / 65535;
  for (const uint8_t *end = plane + strips * STRIP_BYTES; plane < end;) {
    words wide[2] = {0};
    for (unsigned round = 0; round < 64 && plane < end; round++) {
      words sum[2] = {0};
      for (unsigned i = 0; i < 4; i++, plane += 2 * VECTOR_BYTES)
        for (unsigned odd = 0; odd < 2; odd++) {
          words twos = (load_words(plane) >> odd & 0x55 * bytes_of) +
                       (load_words(plane + VECTOR_BYTES) >> odd & 0x55 * bytes_of);
          words fours = (twos & 0x33 * bytes_of) + (twos >> 2 & 0x33 * bytes_of);
          sum[odd] += (fours + (fours >> 4)) & 0x0f * bytes_of;
        }
      for (unsigned odd = 0; odd < 2; odd++)
        wide[odd] += (sum[odd] + (sum[odd] >> 8)) & 0xff * shorts_of;
    }
    for (unsigned odd = 0; odd < 2; odd++)
      for (unsigned i = 0; i < VECTOR_WORDS; i++) counts[odd] += wide[odd][i] * shorts_of >> 48;
  }
}

static TARGET void add_plane(const uint8_t *plane, uint8_t parity, uint64_t *strip) {
  for (unsigned at = 0; at < STRIP_BYTES; at += VECTOR_BYTES)
    *(bytes *)((uint8_t *)strip + at) |= load_bytes(plane + at) & parity;
}

static TARGET uint64_t uncovered(struct plane_rows rows, const uint8_t *planes,
                                 const uint64_t *strip, uint64_t *left) {
  uint64_t any = 0;
  for (unsigned word = 0; word < STRIP_WORDS; word += 8 * VECTOR_WORDS) {
    words seen[8] = {0};
    for (size_t row = 0; row < rows.whole; row++) {
      const uint8_t *slice = planes + 8 * word + (rows.bit[row] >> 3);
#pragma GCC unroll 8
      for (unsigned i = 0; i < 8; i++) seen[i] |= load_words(slice + i * VECTOR_BYTES);
    }
    for (size_t row = rows.whole; row < rows.count; row++) {
      const uint8_t *slice = planes + 8 * word + (rows.bit[row] >> 3);
      words shift = (words){0} + (unsigned)(rows.bit[row] & 7);
#pragma GCC unroll 8
      for (unsigned i = 0; i < 8; i++)
        seen[i] |= load_words(slice + i * VECTOR_BYTES) >> shift |
                   load_words(slice + i * VECTOR_BYTES + 1) << (8 - shift);
    }
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
      words some = load_words(strip + word + i * VECTOR_WORDS) & ~seen[i];
      *(words *)(left + word + i * VECTOR_WORDS) = some;
      any |= nonzero(some) << (word + i * VECTOR_WORDS);
    }
  }
  return any;
}

static TARGET void count_hits(const uint16_t *one, const uint16_t *const *others,
                              size_t other_count, size_t count, uint16_t label, uint16_t *hits) {
  for (size_t at = 0; at < count; at += 4 * VECTOR_SHORTS) {
    shorts wanted[4], sum[4] = {0};
    for (unsigned i = 0; i < 4; i++) wanted[i] = load_shorts(one + at + i * VECTOR_SHORTS) ^ label;
    for (size_t other = 0; other < other_count; other++)
#pragma GCC unroll 4
      for (unsigned i = 0; i < 4; i++)
        sum[i] -= (shorts)(load_shorts(others[other] + at + i * VECTOR_SHORTS) == wanted[i]);
    memcpy(hits + at, sum, sizeof sum);
  }
}

#endif

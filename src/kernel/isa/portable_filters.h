/* The filters on vectors of 16 bytes.  Not every baseline can look bytes up in a vector, but each
 * can compare them.  So a filter is listed, and its hashes are tried in turn; the plan keeps them
 * few, as it goes by timing. */
#ifndef OCTAB_PORTABLE_FILTERS_H
#define OCTAB_PORTABLE_FILTERS_H

#include "kernel/isa/primitives.h"
#include "kernel/isa/vectors.h"

static unsigned list_hashes(const uint8_t *low, const uint8_t *high, uint8_t hashes[256]) {
  unsigned count = 0;
  for (unsigned word = 0; word < 4; word++) {
    uint64_t bits;
    memcpy(&bits, (word / 2 ? high : low) + word % 2 * 8, sizeof bits);
    for (; bits; bits &= bits - 1) {
      unsigned bit = (unsigned)__builtin_ctzll(bits);
      hashes[count++] = (uint8_t)(word / 2 * 128 + bit % 8 * 16 + word % 2 * 8 + bit / 8);
    }
  }
  return count;
}

/* Gives the most hashes that one of 16 lanes has.  A lane with fewer repeats its first, and one
 * with none is left out of `live`. */
static unsigned list_lanes(const struct filters *filters, unsigned quarter, bytes wanted[256],
                           bytes *live) {
  uint8_t hashes[16][256];
  unsigned counts[16], most = 0;
  for (unsigned lane = 0; lane < 16; lane++) {
    hashes[lane][0] = 0;
    counts[lane] =
        list_hashes(filters->bits[lane][0][quarter], filters->bits[lane][1][quarter], hashes[lane]);
    if (counts[lane] > most) most = counts[lane];
    ((uint8_t *)live)[lane] = counts[lane] ? 0xff : 0;
  }
  for (unsigned i = 0; i < most; i++)
    for (unsigned lane = 0; lane < 16; lane++)
      ((uint8_t *)(wanted + i))[lane] = hashes[lane][i < counts[lane] ? i : 0];
  return most;
}

/* A byte for each lane, with a bit for each of four rows. */
static inline bytes four_rows(const uint64_t *back, const bytes *hash, const uint8_t *remainder,
                              const bytes *wanted, unsigned count) {
  bytes options[4], found[4] = {{0}};
  for (unsigned row = 0; row < 4; row++)
    options[row] = load_bytes(remainder - back[row]) ^ hash[row];
  for (unsigned i = 0; i < count; i++)
    for (unsigned row = 0; row < 4; row++) found[row] |= (bytes)(options[row] == wanted[i]);
  return (found[0] & 1) | (found[1] & 2) | (found[2] & 4) | (found[3] & 8);
}

static void filter_rows(const uint64_t *back, const uint8_t *hash, size_t rows,
                        const uint8_t *remainder, const struct filters *filters,
                        const uint64_t *ahead, const uint8_t *soon, uint64_t *passed) {
  enum { QUARTERS = FILTER_LANES / 16 };
  bytes wanted[QUARTERS][256], live[QUARTERS];
  unsigned counts[QUARTERS];
  for (unsigned quarter = 0; quarter < QUARTERS; quarter++)
    counts[quarter] = list_lanes(filters, quarter, wanted[quarter], live + quarter);
  for (size_t row = 0; row < rows; row += FILTER_ROWS) {
    bytes hashes[FILTER_ROWS];
    for (unsigned i = 0; i < FILTER_ROWS; i++) {
      __builtin_prefetch(soon - ahead[row + i], 0, 2);
      hashes[i] = (bytes){0} + hash[row + i];
    }
    /* Byte b of lane l's word is found[b][l]. */
    uint8_t found[2 * QUARTERS][16];
    for (unsigned byte = 0; byte < 2 * QUARTERS; byte++) {
      unsigned quarter = byte / 2, first = byte % 2 * 8;
      bytes halves[2];
      for (unsigned half = 0; half < 2; half++)
        halves[half] = four_rows(back + row + first + 4 * half, hashes + first + 4 * half,
                                 remainder + 16 * quarter, wanted[quarter], counts[quarter]);
      *(bytes *)found[byte] = (halves[0] | (bytes)((words)halves[1] << 4)) & live[quarter];
    }
    uint8_t *to = (uint8_t *)(passed + row);
#pragma omp simd
    for (unsigned lane = 0; lane < 16; lane++)
#pragma GCC unroll 8
      for (unsigned byte = 0; byte < 8; byte++) to[8 * lane + byte] = found[byte][lane];
  }
}

static bool filter_run(const uint8_t *one, const uint8_t *other, size_t count,
                       const struct filter *filter, uint64_t *passed) {
  uint8_t hashes[256];
  bytes wanted[256];
  unsigned many =
      list_hashes((const uint8_t *)filter->bits, (const uint8_t *)(filter->bits + 1), hashes);
  for (unsigned i = 0; i < many; i++) wanted[i] = (bytes){0} + hashes[i];
  uint64_t any = 0;
  for (size_t word = 0; word < count; word++, one += 64, other += 64) {
    bytes options[4], found[4] = {{0}};
    for (unsigned part = 0; part < 4; part++)
      options[part] = load_bytes(one + 16 * part) ^ load_bytes(other + 16 * part);
    for (unsigned i = 0; i < many; i++)
      for (unsigned part = 0; part < 4; part++) found[part] |= (bytes)(options[part] == wanted[i]);
    uint64_t bits = 0;
    for (unsigned part = 0; part < 4; part++) bits |= top_bits(found[part]) << 16 * part;
    any |= passed[word] = bits;
  }
  return any != 0;
}

#endif

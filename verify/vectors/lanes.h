// The loops of vectors.h that replay, for any width.  A file that includes this defines what
// loops.h asks for, and Indices, a vector of 32-bit lanes; Floats, one as wide; lesser_indices(a,
// b); and bit_at(x), which is 1 << x, or 0 from x = 32 on.
#include "vectors/loops.h"

enum { LANES = sizeof(Indices) / 4 };

// The place of the lowest bit that is clear, by way of a float's exponent; a huge number if none
// is.
LOOP inline Indices lowest_clear(Indices bits) {
  typedef int32_t Signed __attribute__((vector_size(sizeof(Indices))));
  Floats lowest = __builtin_convertvector((Signed)(~bits & (bits + 1)), Floats);
  return ((Indices)lowest >> 23 & 0xff) - 127;
}

// The options that the splits of some number of tokens give are found once, for all takes.  Each
// word of a set of options has 32 indices.
LOOP uint32_t run(const Recurrence *r, uint32_t *ring, size_t words) {
  enum { KEPT = 2 * MAX_TAKE };
  Indices *now = (Indices *)ring, of_split[MOST_WORDS][KEPT], failed = {0};
  ptrdiff_t least = r->split[0], spread = r->splits ? r->split[r->splits - 1] - least : 0;
  const Row *far = r->rows,
            *end = r->rows + (r->splits ? r->count : 0);  // a far row needs no heap of the batch
  while (far < end && far->part + least < BATCH_STEPS) far++;
  for (ptrdiff_t first = -(spread + BATCH_STEPS - 1) / BATCH_STEPS * BATCH_STEPS; first < STEPS;
       first += BATCH_STEPS) {
    for (uint32_t word = 0; word < words; word++) {
      Indices options[BATCH_STEPS] = {0};
      for (const Row *row = far; row < end; row++) {
        const Indices *other = now + (first - least - row->part);
        UNROLLED for (size_t i = 0; i < BATCH_STEPS; i++) options[i] |=
            bit_at(other[i] ^ (row->index ^ 32 * word));
      }
      UNROLLED for (size_t i = 0; i < BATCH_STEPS; i++) of_split[word][(size_t)first % KEPT + i] =
          options[i];
    }
    for (ptrdiff_t n = first; n < first + BATCH_STEPS; n++) {
      Indices index = ~(Indices){0};
      for (uint32_t word = 0; word < words; word++) {
        Indices options = of_split[word][(size_t)n % KEPT];
        for (const Row *row = r->rows; row < far; row++)
          options |= bit_at(now[n - least - row->part] ^ (row->index ^ 32 * word));
        of_split[word][(size_t)n % KEPT] = options;
        if (n < 0) continue;

        for (size_t s = 1; s < r->splits; s++)
          options |= of_split[word][(size_t)(n + least - r->split[s]) % KEPT];
        for (size_t k = 0; k < r->takes; k++) options |= bit_at(now[n - r->take[k]] ^ 32 * word);
        options |= word == 0 && r->has_zero[n % 2];
        index = lesser_indices(index, lowest_clear(options) | 32 * word);
      }
      if (n >= 0) failed |= now[n] = index;
    }
  }
  uint32_t lanes = 0;
  for (size_t i = 0; i < LANES; i++) lanes |= (failed[i] >> 31) << i;
  return lanes;
}

LOOP void unload(const uint32_t *ring, size_t count, uint16_t *to, size_t stride) {
  typedef uint16_t Narrow __attribute__((vector_size(2 * LANES), aligned(2), may_alias));
  _Alignas(64) uint16_t tile[STEPS * LANES + TURNED], spare[TURNED * STEPS];
  ptrdiff_t place[STEPS];
  memset(tile + STEPS * LANES, 0, TURNED * sizeof *tile);
  for (size_t n = 0; n < STEPS; n++) {
    *(Narrow *)(tile + n * LANES) = __builtin_convertvector(((const Indices *)ring)[n], Narrow);
    place[n] = (ptrdiff_t)n * LANES;
  }
  size_t i = 0;
  for (; i + TURNED <= count; i += TURNED) turn(tile + i, place, STEPS, to + i * stride, stride);
  if (i < count) turn(tile + i, place, STEPS, spare, STEPS);
  for (; i < count; i++) memcpy(to + i * stride, spare + i % TURNED * STEPS, STEPS * sizeof *to);
}

LOOP void expand(uint16_t *values, size_t count, uint16_t mask, const uint16_t *odd) {
  uint16_t bit = mask & (uint16_t)-mask, below = bit - 1;
  Values wanted;
  for (size_t i = 0; i < WIDTH; i++) wanted[i] = odd[i % 2];
  for (size_t i = 0; i < count; i += WIDTH) {
    Values index = values_at(values + i), value = index + (index & (uint16_t)~below);
    *(Values *)(values + i) = value | (-(parity(value & mask) ^ wanted) & bit);
  }
}

#define LOOPS(name)                                                                             \
  {                                                                                             \
    name, LANES, reverse, classify, find, match, match_bytes, narrow, turn, gather, mark, fold, \
        sift, strike, make_planes, unite, join, gain, count_bits, run, unload, expand           \
  }

/* The kernel holds each value as a label: a bit that says whether the heap is common, above the
 * value's index among those of its class.  The index is the value without the mask's lowest bit,
 * which the class gives back, so indices keep the order of values and a class has no gaps.
 *
 * The coding is linear: the XOR of the labels of a split's two parts is the label of the option, as
 * a value of the heap that was split.  So a common option has exactly one rare part. */
#ifndef OCTAB_CODING_H
#define OCTAB_CODING_H

#include <stdbool.h>
#include <stdint.h>

#include "game/class.h"
#include "game/game.h"

enum { COMMON = 0x8000 };

struct coding {
  uint16_t mask, below; /* `below` has the bits under the mask's lowest */
  uint8_t by_position;  /* 0 or 1 */
  uint8_t take;         /* the parity of the splitting takes */
};

/* Labels are then the values themselves: the coding for a game with no useful class. */
#define PLAIN_CODING ((struct coding){.mask = COMMON, .below = COMMON - 1})

struct coding coding_of(const struct game *game, struct rare_class class);

static inline bool coding_equal(struct coding one, struct coding other) {
  return one.mask == other.mask && one.by_position == other.by_position;
}

/* 1 where the heap's position swaps the two classes. */
static inline unsigned coding_swap(struct coding coding, uint64_t heap) {
  return (unsigned)(heap + coding.take) & coding.by_position;
}

static inline unsigned coding_index(struct coding coding, unsigned value) {
  return (value & coding.below) | (value >> 1 & ~(unsigned)coding.below);
}

/* The value with this index whose masked bits have this parity.  The index may be 32,768. */
static inline unsigned coding_value(struct coding coding, unsigned index, unsigned parity) {
  unsigned value = (index & coding.below) | (index & ~(unsigned)coding.below) << 1;
  return value | (parity ^ (unsigned)__builtin_parity(value & coding.mask)) * (coding.below + 1U);
}

/* How many values of the other parity lie under that one.  The values of one parity come in runs of
 * below + 1, and the lowest bit of the mask says which of two such runs is the first. */
static inline unsigned coding_other_under(struct coding coding, unsigned index, unsigned parity) {
  return (index & ~(unsigned)coding.below) +
         (coding_value(coding, index, parity) & (coding.below + 1U));
}

/* The label of the value 0 at this heap. */
static inline unsigned coding_zero(struct coding coding, uint64_t heap) {
  return coding_swap(coding, heap) * COMMON;
}

/* The parity of the bits, in the top bit.  Shifts, unlike the builtin, are vectorised. */
static inline uint16_t top_parity(uint16_t bits) {
  bits ^= (uint16_t)(bits << 8);
  bits ^= (uint16_t)(bits << 4);
  bits ^= (uint16_t)(bits << 2);
  bits ^= (uint16_t)(bits << 1);
  return bits & COMMON;
}

/* Both take heaps first..first+count-1, and may work in place.  The second is compiled for each
 * instruction set, since every value of a stream goes through it. */
void coding_encode(struct coding coding, uint64_t first, uint64_t count, uint16_t *values);

static inline __attribute__((always_inline)) void coding_decode(struct coding coding,
                                                                uint64_t first, uint64_t count,
                                                                const uint16_t *labels,
                                                                uint16_t *values) {
  uint16_t above = (uint16_t)~coding.below, lowest = (uint16_t)(coding.below + 1);
  uint16_t swap = (uint16_t)coding_zero(coding, first), step = coding.by_position ? COMMON : 0;
  /* `swap` wraps on purpose.  Worked out from i, it would take twice the vector operations. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma omp simd linear(swap : step)
  for (uint64_t i = 0; i < count; i++) {
    uint16_t label = labels[i], value = (label & coding.below) | (uint16_t)((label & above) << 1);
    values[i] =
        (uint16_t)(value |
                   ((int16_t)(top_parity(value & coding.mask) ^ label ^ swap) < 0 ? lowest : 0));
    swap = (uint16_t)(swap + step);
  }
#pragma GCC diagnostic pop
}

#endif

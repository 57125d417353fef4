/* The minimum and maximum of two counts, and rounding up to a multiple. */
#ifndef OCTAB_ARITHMETIC_H
#define OCTAB_ARITHMETIC_H

#include <stdint.h>

static inline uint64_t least(uint64_t one, uint64_t other) { return one < other ? one : other; }
static inline uint64_t most(uint64_t one, uint64_t other) { return one > other ? one : other; }

static inline uint64_t round_up(uint64_t number, uint64_t step) {
  return (number + step - 1) / step * step;
}

#endif

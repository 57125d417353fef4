/* The smaller and the larger of two counts. */
#ifndef OCTAB_LEAST_H
#define OCTAB_LEAST_H

#include <stdint.h>

static inline uint64_t least(uint64_t one, uint64_t other) { return one < other ? one : other; }
static inline uint64_t most(uint64_t one, uint64_t other) { return one > other ? one : other; }

#endif

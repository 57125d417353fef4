/* GNU vectors of VECTOR_BYTES bytes, for loops that are compiled once for each instruction set. The
 * file that includes this defines VECTOR_BYTES and TARGET first. */
#ifndef OCTAB_VECTORS_H
#define OCTAB_VECTORS_H

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "kernel/isa/inline.h"

#define VECTOR __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias))
typedef uint8_t bytes VECTOR;
typedef uint16_t shorts VECTOR;
typedef uint32_t longs VECTOR;
typedef uint64_t words VECTOR;

enum { VECTOR_SHORTS = VECTOR_BYTES / 2, VECTOR_WORDS = VECTOR_BYTES / 8 };

static INLINE TARGET bytes load_bytes(const void *from) { return *(const bytes *)from; }
static INLINE TARGET shorts load_shorts(const void *from) { return *(const shorts *)from; }
static INLINE TARGET words load_words(const void *from) { return *(const words *)from; }

/* The file that includes this defines these two: the top bit of each byte, and a bit for each word
 * that is not 0. */
static INLINE TARGET uint64_t top_bits(bytes some);
static INLINE TARGET uint64_t nonzero(words some);

#endif

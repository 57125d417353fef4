/* The primitives on the vectors that every 64-bit processor has. */
#include "kernel/isa/portable.h"

#define VECTOR_BYTES 16
#define TARGET
#include "kernel/isa/generate.h"
#include "kernel/isa/lists.h"
#include "kernel/isa/planes.h"
#include "kernel/isa/portable_filters.h"
#include "kernel/isa/portable_mark.h"
#include "kernel/isa/wide.h"

/* Each bit of the nibble leaves half the places.  Both halves share all but the last step. */
static INLINE bytes one_hot(bytes nibbles, unsigned half) {
  bytes bit = (0xaa ^ (bytes)((nibbles & 1) == 0)) & (0xcc ^ (bytes)((nibbles & 2) == 0)) &
              (0xf0 ^ (bytes)((nibbles & 4) == 0));
  return bit & (bytes)((nibbles & (NO_LOW | 8)) == (uint8_t)(8 * half));
}

static INLINE bytes equal(bytes some, unsigned value) { return (bytes)(some == (uint8_t)value); }

static INLINE void zip(bytes one, bytes other, bytes both[2]) {
  both[0] = (bytes){one[0], other[0], one[1], other[1], one[2], other[2], one[3], other[3],
                    one[4], other[4], one[5], other[5], one[6], other[6], one[7], other[7]};
  both[1] = (bytes){one[8],  other[8],  one[9],  other[9],  one[10], other[10], one[11], other[11],
                    one[12], other[12], one[13], other[13], one[14], other[14], one[15], other[15]};
}

static INLINE words slide(words one, words next) { return (words){one[1], next[0]}; }

/* Every x86-64 has an instruction for this.  The emulated tests take the other way. */
static INLINE uint64_t bit_of_each(bytes some, unsigned bit) {
#if defined __SSE2__ && !defined OCTAB_EMULATED
  typedef char chars __attribute__((vector_size(16)));
  return (unsigned)__builtin_ia32_pmovmskb128((chars)((shorts)some << (7 - bit)));
#else
  const uint64_t gather = UINT64_C(0x0102040810204080);
  words bits = (words)some >> bit & UINT64_MAX / 255;
  return bits[0] * gather >> 56 | bits[1] * gather >> 56 << 8;
#endif
}

static INLINE uint64_t top_bits(bytes some) { return bit_of_each(some, 7); }

static INLINE bytes narrow(const uint16_t *labels, uint16_t first) {
  uint8_t indices[VECTOR_BYTES];
#pragma omp simd
  for (unsigned i = 0; i < VECTOR_BYTES; i++)
    indices[i] = (uint16_t)(labels[i] - first) < NO_INDEX ? (uint8_t)(labels[i] - first) : NO_INDEX;
  return load_bytes(indices);
}

static INLINE uint64_t nonzero(words some) { return (some[0] != 0) + 2U * (some[1] != 0); }

static INLINE bytes reversed(bytes some) {
  return (bytes)(words){__builtin_bswap64(((words)some)[1]), __builtin_bswap64(((words)some)[0])};
}

size_t portable_find(const uint16_t *up, const uint16_t *down, size_t count, uint16_t label) {
  enum { STEP = 32 };
  size_t at = 0;
  for (; at + STEP <= count; at += STEP) {
    const uint16_t *low = down - at - (STEP - 1);
    uint16_t hit = 0;
#pragma omp simd reduction(| : hit)
    for (size_t i = 0; i < STEP; i++) hit |= (up[at + i] ^ low[STEP - 1 - i]) == label ? 0xffff : 0;
    if (hit) return at;
  }
  while (at < count && (up[at] ^ *(down - at)) != label) at++;
  return at;
}

const struct primitives portable_primitives = {
    portable_mark, portable_find, filter_rows, filter_run, portable_lacking, absorb,
    list_bits,     missing_end,   reverse,     decode,     STREAM_LOOPS,     NULL};

// octab-verify checks a table of Grundy values.  It is written from docs/format.md and the rules
// of the game, and shares no code with the engine.  Every range is half-open: from..to-1.
#ifndef VERIFY_COMMON_H
#define VERIFY_COMMON_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdnoreturn.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF(n) __attribute__((format(printf, n, (n) + 1)))
#define U64 "%" PRIu64
#define NONE UINT64_MAX
#define SEGMENT (UINT64_C(1) << 20)
#define MIB (UINT64_C(1) << 20)
#define MAX_HEAPS (UINT64_C(1) << 48)

enum { VALUES = 1 << 16, MAX_TAKE = 64, HASH = 16, HEX = 2 * HASH + 1 };

typedef struct {
  uint64_t from, to;
} Range;

// Consecutive values in memory, from heap `first` on.
typedef struct {
  const uint16_t *values;
  uint64_t first;
} Span;

// One item of some work that threads share.  No two calls have the same `thread` at once.
typedef void Task(void *context, uint64_t item, unsigned thread);

static inline const uint16_t *at(Span span, uint64_t heap) {
  return span.values + (heap - span.first);
}
// If they do not meet, its `from` is at or past its `to`.
static inline Range overlap(Range a, Range b) {
  return (Range){MAX(a.from, b.from), MIN(a.to, b.to)};
}
static inline bool meets(Range a, Range b) { return MAX(a.from, b.from) < MIN(a.to, b.to); }
static inline uint64_t segment_end(uint64_t heap) { return heap - heap % SEGMENT + SEGMENT; }
static inline uint64_t minus(uint64_t a, uint64_t b) { return a > b ? a - b : 0; }
static inline uint64_t segments_of(uint64_t heaps) { return (heaps + SEGMENT - 1) / SEGMENT; }

#endif

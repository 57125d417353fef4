// The search among the options of one heap.  G(n) = g when every value below g is an option of n
// (has a witness) and g is not.  A split gives a common option only if exactly one part is rare. So
// the splits with a rare part settle every common value, while a rare value's absence needs every
// split.
#ifndef VERIFY_OPTIONS_H
#define VERIFY_OPTIONS_H

#include "core/depth.h"

// What is still to be shown of one heap.
typedef struct {
  uint64_t heap;
  // A bit for each value in question: the smaller ones that no option has had yet; and its own,
  // until that is seen or is shown to be absent.
  uint64_t *sought;
  unsigned value;
  bool absent;  // no split gives `value`
  bool hasty;   // the search may miss an option, so it can find witnesses but show no absence
  unsigned deep_value;  // the one whose witness has the part `depth`
  uint64_t depth;       // the largest least part that has been measured, or 0
  uint64_t work;        // in lanes of a vector step
} Check;

// The words that `sought` must have.  Its last bit is never in question.
static inline size_t check_words(unsigned value) {
  return ((value + 1) / WIDEST + 1) * (WIDEST / 64);
}
Check begin_check(uint64_t heap, unsigned value, uint64_t *sought);

static inline void see(const Check *check, unsigned option) {
  option = MIN(option, (check->value + 1) | (WIDEST - 1));
  check->sought[option / 64] &= ~(UINT64_C(1) << option % 64);
}

static inline bool has_bit(const uint64_t *words, size_t i) { return words[i / 64] >> i % 64 & 1; }
static inline void add_bit(uint64_t *words, size_t i) { words[i / 64] |= UINT64_C(1) << i % 64; }

// Whether its own value has been seen as an option.
static inline bool is_refuted(const Check *check) {
  return !check->absent && !has_bit(check->sought, check->value);
}

// Call it when every move that could give the heap's own value has been tried.
static inline void conclude_absence(Check *check) {
  check->absent = !is_refuted(check);
  see(check, check->value);
}

typedef enum { COMMON_VALUES = 1, RARE_VALUES = 2, ALL_VALUES = 3 } Kind;

// Whether a value of a kind is in question.  None is, once the heap is refuted.
bool in_question(const Context *context, const Check *check, Kind kind);

// Sees each value of a kind that is in question and is one of a[i] ^ b[i].  It may see others of
// those options too.  `count` is at most CHUNK.  Returns false only if none is in question any
// longer.
bool seek(const Context *context, Check *check, Kind kind, const uint16_t *a, const uint16_t *b,
          size_t count);

// In these `high` holds the heaps that the moves leave.  The first sees the moves to one heap or
// none.  The second sees the splits that have a rare part from these places of the list.
void see_takes(const Context *context, Span high, const Check *check);
void see_rare_parts(const Context *context, Span high, Range places, const Check *check);

#endif

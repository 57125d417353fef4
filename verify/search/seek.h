#ifndef VERIFY_SEEK_H
#define VERIFY_SEEK_H

#include "read/rare.h"
#include "vectors/vectors.h"

// What is still to be shown of one heap.
typedef struct {
  uint64_t heap;
  // A bit for each value in question: the smaller ones that no option has had yet; and its own,
  // until that is seen or is shown to be absent.
  uint64_t *sought;
  unsigned value;
  bool absent;     // no split gives `value`
  bool partial;    // an option that was needed has a dropped part
  uint64_t tried;  // options, since the caller last set it to 0
  uint64_t work;
} Check;

// The words that `sought` must have.  Its last bit is never in question.
static inline size_t check_words(unsigned value) {
  return ((value + 1) / FILTER + 1) * (FILTER / 64);
}
Check begin_check(uint64_t heap, unsigned value, uint64_t *sought);

static inline void see(const Check *check, unsigned option) {
  option = MIN(option, (check->value + 1) | (FILTER - 1));
  check->sought[option / 64] &= ~(UINT64_C(1) << option % 64);
}

static inline bool is_sought(const Check *check, unsigned value) {
  return check->sought[value / 64] >> value % 64 & 1;
}

// Whether its own value has been seen as an option.
static inline bool is_refuted(const Check *check) {
  return !check->absent && !is_sought(check, check->value);
}

// Call it when every move that could give the heap's own value has been tried.
static inline void conclude_absence(Check *check) {
  check->absent = !is_refuted(check);
  see(check, check->value);
}

typedef enum { COMMON_VALUES = 1, RARE_VALUES = 2, ALL_VALUES = 3 } Kind;

// Whether a value of a kind is in question.  None is, once the heap is refuted.
bool in_question(const RareList *rare, const Check *check, Kind kind);

// Sees each value of a kind that is in question and is one of a[i] ^ b[i].  It may see others of
// those options too.  Returns false only if none is in question any longer.
bool seek(const RareList *rare, Check *check, Kind kind, const uint16_t *a, const uint16_t *b,
          size_t count);

#endif

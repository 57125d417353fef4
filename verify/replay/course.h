#ifndef VERIFY_COURSE_H
#define VERIFY_COURSE_H

#include "read/rare.h"
#include "vectors/vectors.h"

// What all the legs of a table are replayed from.
typedef struct {
  RareList rare;          // of the head, under the table's class
  uint64_t reach;         // a heap depends on so many before it
  unsigned bit;           // the lowest of the mask, which an index leaves out
  ptrdiff_t *back;        // of each rare heap: minus the heap,
  uint16_t *value;        // and its value
  Recurrence recurrence;  // with no rows, if it reaches too far back for lanes
} Course;

// It is made once, from the head.
const Course *course_of(const Table *table);

// The class gives one bit of a common value, and its other bits are its index.  Indices keep the
// order of the values, and XOR as they do.
static inline unsigned index_of(const Course *course, unsigned value) {
  return value >> (course->bit + 1) << course->bit | (value & ((1U << course->bit) - 1));
}

#endif

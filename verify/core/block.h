// A block of neighbouring heaps.  When they all split off the same part, their other parts are
// neighbours too, so one vector serves many heaps.  The methods for blocks only ever show a heap to
// be right.  What they leave open must be checked singly.
#ifndef VERIFY_BLOCK_H
#define VERIFY_BLOCK_H

#include "core/options.h"

// BLOCK neighbouring heaps, from heap FIRST_BLOCK on.
enum { FIRST_BLOCK = 1024 };
typedef struct {
  const Context *context;
  Span span;  // of the block, and of each heap that a move which is tried leaves beside a part
  uint64_t first;
  const uint8_t *bytes;  // NULL, or what narrow_values() gave for its first heap
  unsigned most;         // its largest value
  Set rare_valued;       // the heaps that are rare
  Set open;              // the heaps that the methods for blocks have failed to show right
} Block;

Block new_block(const Context *context, Span span, uint64_t first);

// Writes the last byte of each value of some whole blocks, if that is enough to tell one common
// option from another where a rare part leaves one of those heaps.  Else returns false.
bool narrow_values(const Context *context, Span span, Range range, uint8_t *bytes);

// How many of the rare heaps can be split from every heap of the block.
uint64_t far_rare_parts(const Block *block);

// Adds to `found` each heap first + i that has the option wanted[i] by a move to one heap, or by a
// split with a far rare part.  The answer holds only for a common wanted[i], up to the heap's
// value.
void match_rare_parts(const Block *block, const uint16_t *wanted, Set *found);

// Opens each heap whose own value is an option, if that value is common.
void check_absence(Block *block);

static inline bool has(const Set *set, size_t i) { return has_bit(set->word, i); }
static inline void add(Set *set, size_t i) { add_bit(set->word, i); }
static inline void unite(const Context *context, Set *set, const Set *more) {
  context->vectors->either(set->word, more->word, set->word, WORDS);
}

// The heaps, of 64 from `first` on, at which a value is common: all, none or every other one.
static inline uint64_t common_at(const Context *context, uint64_t first, unsigned value) {
  const uint64_t even = 0x5555555555555555;
  return (is_rare(context->game, context->class, first, value) ? 0 : even) |
         (is_rare(context->game, context->class, first + 1, value) ? 0 : ~even);
}

#endif

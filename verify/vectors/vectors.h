// The hot loops, once in plain C and once for each instruction set.  All give the same answers.
#ifndef VERIFY_VECTORS_H
#define VERIFY_VECTORS_H

#include "common.h"

enum {
  BLOCK = 4096,  // neighbouring heaps that are checked together
  WORDS = BLOCK / 64,
  GROUP = 8,          // neighbouring heaps whose other parts are fetched at once
  RUN = 32,           // neighbouring parts that are gathered at once
  CHUNK = 4096,       // the most options of a heap that are tried at once
  MOST_LISTED = 256,  // values that batch_find() seeks at once
  SKIMMED = 2016,     // values that can be skimmed
  WIDEST = 512,       // bits of the widest vector
};

// Some heaps of a block, a bit for each.
typedef struct {
  _Alignas(64) uint64_t word[WORDS];
} Set;

// A replay in lanes, a leg in each.  It knows a common value by its index, as core/replay.c defines
// it.
enum { MOST_LANES = 16, MOST_WORDS = 8, STEPS = 256, BATCH_STEPS = 8 };
typedef struct {
  uint32_t part, index;
} Row;
typedef struct {
  Row *rows;  // the rare parts, rising, whose index is below 32 * MOST_WORDS
  size_t count;
  size_t splits, takes;
  ptrdiff_t split[MAX_TAKE + 1];  // the takes that may split, rising
  ptrdiff_t take[MAX_TAKE];       // those that leave one heap, and so a common value
  bool has_zero[2];               // whether index 0 is always an option, by the heap's parity
} Recurrence;

typedef struct {
  const char *name;
  size_t lanes;
  // Makes to[i] from[count - 1 - i].
  void (*reverse)(const uint16_t *from, size_t count, uint16_t *to);
  // Makes `set` the heaps of a block whose value has an even number of the mask's bits.  Returns
  // the largest value.
  uint16_t (*classify)(const uint16_t *values, uint16_t mask, Set *set);
  // One more than the last i with (a[i] ^ b[i]) == value, or 0 if there is none.
  size_t (*find)(const uint16_t *a, const uint16_t *b, size_t count, uint16_t value);
  // Adds to `found` each i of a block with (remainder[i - parts[k]] ^ values[k]) == wanted[i] for
  // some k.
  void (*match)(const uint16_t *remainder, const uint64_t *parts, const uint16_t *values,
                size_t count, const uint16_t *wanted, Set *found);
  // The same on the last bytes of the values.
  void (*match_bytes)(const uint8_t *remainder, const uint64_t *parts, const uint16_t *values,
                      size_t count, const uint8_t *wanted, Set *found);
  // Takes the last byte of each value of a block.
  void (*narrow)(const uint16_t *values, uint8_t *bytes);
  // Makes to[i * stride + k] remainder[i - parts[k]], for i below GROUP.
  void (*transpose)(const uint16_t *remainder, const uint64_t *parts, size_t count, uint16_t *to,
                    size_t stride);
  // Makes to[k * RUN + i] remainder[i - last[k]], for i below RUN.
  void (*gather)(const uint16_t *remainder, const uint32_t *last, size_t runs, uint16_t *to);
  // Returns how many bits of some words, a multiple of WIDEST / 64, are set.  A bit counts only if
  // `if_set` or `if_clear` has it, as `choice` has it or not.  If they are at most `most` it lists
  // them, rising, and may write one place more.
  size_t (*list_bits)(const uint64_t *bits, size_t words, const uint64_t *choice, uint64_t if_set,
                      uint64_t if_clear, uint16_t *list, size_t most);
  // Clears bit a[i] ^ b[i] of some words, for i below `count`, which is at least 64.
  void (*mark)(const uint16_t *a, const uint16_t *b, size_t count, uint64_t *bits, size_t words);
  // Takes from `set` each i of a block with values[i] == value, and returns how many it took.  It
  // looks only at the words that `used` has a bit for, and clears the bit of each that is left
  // empty.
  size_t (*strike)(const uint16_t *values, uint16_t value, Set *set, uint64_t *used);
  // Makes planes[k * stride] the set of a block's heaps that have the value chosen[k], which is
  // below 1 << 12.
  void (*make_planes)(const uint16_t *values, const uint16_t *chosen, size_t count, Set *planes,
                      size_t stride);
  // The OR and the AND of some words, a multiple of WIDEST / 64.  `to` may be `a`.
  void (*either)(const uint64_t *a, const uint64_t *b, uint64_t *to, size_t words);
  void (*both)(const uint64_t *a, const uint64_t *b, uint64_t *to, size_t words);
  // Makes `joined` the union of `given`; of `also`, as each word; and of each i for which bit row +
  // i of `bits` is set, for one of the rows.  Those that are r modulo 8 come before ends[r].
  // Returns a bit for each word of it that is not full.
  uint64_t (*join)(const uint8_t *bits, const uint32_t *rows, const uint32_t *ends,
                   const Set *given, uint64_t also, Set *joined);
  // How many i that are not in the sets, laid end to end, have bit row + i of `bits` set.
  uint64_t (*gain)(const uint8_t *bits, uint64_t row, const Set *sets, size_t count);
  // How many bits of `among` are set in some words, a multiple of WORDS.
  uint64_t (*count_bits)(const uint64_t *bits, size_t words, uint64_t among);
  // Gives STEPS heaps of each lane, the first of them even, the least index that is no option. Heap
  // n of lane i is ring[n * lanes + i], and it reads BATCH_STEPS more heaps than a move reaches
  // back.  Returns a bit for each lane in which some heap has all of the first 32 * `words`
  // indices.
  uint32_t (*replay)(const Recurrence *recurrence, uint32_t *ring, size_t words);
  // Makes to[i * stride + n] ring[n * lanes + i], for STEPS heaps and the first `count` lanes.
  void (*unload)(const uint32_t *ring, size_t count, uint16_t *to, size_t stride);
  // Turns indices into values, of which value i has odd[i % 2] bits of the mask, modulo 2.
  void (*expand)(uint16_t *values, size_t count, uint16_t mask, const uint16_t *odd);
  // NULL, or a mark() of only the listed values, which rise.  They are 1 to MOST_LISTED, and the
  // list is read up to a multiple of 8.  `count` is at most CHUNK.
  void (*batch_find)(const uint16_t *a, const uint16_t *b, size_t count, uint64_t *bits,
                     const uint16_t *list, size_t values);
  // NULL, or a faster mark() that may miss a few options.  It looks only at the bits up to `most`,
  // which is below SKIMMED.  Some after those may be cleared.
  void (*skim)(const uint16_t *a, const uint16_t *b, size_t count, uint64_t *bits, unsigned most);
} Vectors;

// The sets that this processor can run, from the plain one at 0 to the fastest; then NULL.
const Vectors *usable_vectors(size_t index);
extern const Vectors avx2_vectors, avx512_vectors, gfni_vectors, neon_vectors;

#endif

/* A plain search of the game tree of a whole position of heaps.  It knows nothing of nim-sums. */
#ifndef OCTAB_TESTS_STUDY_TREE_H
#define OCTAB_TESTS_STUDY_TREE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { TREE_COUNTERS = 13, TREE_SLOTS = 1 << 17 };

/* A position has four bits for the number of heaps of each size, and then the numbers of Nim heaps
 * of sizes 2 and 1 that stand beside them. */
#define NIM_TWO (UINT64_C(1) << 4 * TREE_COUNTERS)
#define NIM_ONE (NIM_TWO << 4)

static inline uint64_t tree_heap(unsigned size) { return size ? UINT64_C(1) << 4 * (size - 1) : 0; }

struct tree {
  /* May `heap` become the heaps a >= b >= c?  0 is no heap. */
  bool (*legal)(const void *rules, unsigned heap, unsigned a, unsigned b, unsigned c);
  const void *rules;
  bool misere;
  uint64_t position[TREE_SLOTS]; /* plus 1 */
  uint8_t value[TREE_SLOTS];
};

static inline void tree_forget(struct tree *tree) {
  memset(tree->position, 0, sizeof tree->position);
}

static inline size_t tree_slot(const struct tree *tree, uint64_t position) {
  size_t slot = position * 0x9e3779b97f4a7c15 >> 47;
  while (tree->position[slot] && tree->position[slot] != position + 1)
    slot = (slot + 1) % TREE_SLOTS;
  return slot;
}

static inline unsigned tree_value(struct tree *tree, uint64_t position) {
  size_t slot = tree_slot(tree, position);
  if (tree->position[slot]) return tree->value[slot];
  uint64_t seen = 0;
  for (unsigned heap = 1; heap <= TREE_COUNTERS; heap++)
    for (unsigned a = 0; position / tree_heap(heap) % 16 && a < heap; a++)
      for (unsigned b = 0; b <= a && a + b <= heap; b++)
        for (unsigned c = 0; c <= b && a + b + c <= heap; c++)
          if (tree->legal(tree->rules, heap, a, b, c))
            seen |= UINT64_C(1) << tree_value(tree, position - tree_heap(heap) + tree_heap(a) +
                                                        tree_heap(b) + tree_heap(c));
  if (position / NIM_TWO % 16) {
    seen |= UINT64_C(1) << tree_value(tree, position - NIM_TWO);
    seen |= UINT64_C(1) << tree_value(tree, position - NIM_TWO + NIM_ONE);
  }
  if (position / NIM_ONE) seen |= UINT64_C(1) << tree_value(tree, position - NIM_ONE);
  slot = tree_slot(tree, position);
  tree->position[slot] = position + 1;
  return tree->value[slot] = (uint8_t)(seen ? __builtin_ctzll(~seen) : tree->misere);
}

#endif

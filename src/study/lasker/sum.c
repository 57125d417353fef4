#include "study/lasker/sum.h"

#include "base/arithmetic.h"
#include "study/common/memory.h"

bool lasker_is_unrestricted(const struct lasker_rule *rule) {
  return rule->splits == SPLITS_ALL && rule->min_heap <= 2 && !rule->cap;
}

/* The formula is its own inverse, so it also gives the heap that is worth `value`.  That heap is
 * too large only if heap = value = 4k + 3, and then the split 1 + (4k + 2) has that value. */
static struct heap_move move_by_formula(uint64_t heap, uint64_t value) {
  uint64_t left = lasker_formula(value);
  return left < heap ? (struct heap_move){heap, 0, left} : (struct heap_move){heap, 1, heap - 1};
}

/* `value` is less than the heap's own, so some move reaches it. */
static struct heap_move move_by_table(const struct lasker_rule *rule, const unsigned *table,
                                      unsigned heap, uint64_t value) {
  for (unsigned left = lasker_least_left(rule, heap); left < heap; left++)
    if (table[left] == value) return (struct heap_move){heap, 0, left};
  unsigned *parts = allocate(heap / 2, sizeof *parts), *part = parts;
  lasker_splits(rule, heap, parts);
  while ((table[*part] ^ table[heap - *part]) != value) part++;
  struct heap_move move = {heap, *part, heap - *part};
  free(parts);
  return move;
}

uint64_t lasker_solve_sum(const struct lasker_rule *rule, const uint64_t *heaps, size_t count,
                          uint64_t *values, struct heap_move *move) {
  uint64_t largest = 0, sum = 0;
  for (size_t i = 0; i < count; i++) largest = most(largest, heaps[i]);
  unsigned *table = lasker_is_unrestricted(rule) ? NULL : lasker_values(rule, (unsigned)largest);
  for (size_t i = 0; i < count; i++) {
    values[i] = table ? table[heaps[i]] : lasker_formula(heaps[i]);
    sum ^= values[i];
  }
  *move = (struct heap_move){0};
  for (size_t i = 0; i < count && !move->heap; i++) {
    uint64_t wanted = values[i] ^ sum;
    if (wanted < values[i])
      *move = table ? move_by_table(rule, table, (unsigned)heaps[i], wanted)
                    : move_by_formula(heaps[i], wanted);
  }
  free(table);
  return sum;
}

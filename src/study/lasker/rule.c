#include "study/lasker/rule.h"

#include "base/arithmetic.h"
#include "study/common/memory.h"
#include "study/common/meter.h"

enum { METER_HEAPS = 256 };

uint64_t lasker_formula(uint64_t heap) {
  if (heap % 4 == 3) return heap + 1;
  return heap % 4 == 0 && heap > 0 ? heap - 1 : heap;
}

static unsigned listed_splits(const struct lasker_rule *rule, unsigned heap, unsigned *parts) {
  unsigned count = 0;
  for (size_t i = 0; i < rule->sizes && rule->size[i] < heap; i++) {
    unsigned size = rule->size[i], other = heap - size;
    if (size <= other)
      parts[count++] = size;
    else if (!bsearch(&other, rule->size, i, sizeof other, compare_unsigned))
      parts[count++] = other;
  }
  return count;
}

unsigned lasker_splits(const struct lasker_rule *rule, unsigned heap, unsigned *parts) {
  if (heap < 2 || heap < rule->min_heap || rule->splits == SPLITS_NONE) return 0;
  if (rule->splits == SPLITS_LISTED) return listed_splits(rule, heap, parts);
  bool even = heap % 2 == 0;
  if (!even && (rule->splits == SPLITS_EQUAL || rule->splits == SPLITS_EVEN)) return 0;
  unsigned first = rule->splits == SPLITS_EQUAL ? heap / 2 : rule->splits == SPLITS_EVEN ? 2 : 1;
  unsigned step = rule->splits == SPLITS_EVEN || (rule->splits == SPLITS_ODD && even) ? 2 : 1;
  unsigned last = (heap - (rule->splits == SPLITS_UNEQUAL)) / 2, count = 0;
  for (unsigned part = first; part <= last; part += step) parts[count++] = part;
  return count;
}

/* A heap has at most 1.5 n options, which bounds its value; a nim-sum at most doubles that. */
size_t lasker_value_bound(unsigned last) { return 3 * (size_t)last + 2; }

unsigned *lasker_values(const struct lasker_rule *rule, unsigned last) {
  size_t bound = lasker_value_bound(last);
  unsigned *values = allocate(last + 1, sizeof *values);
  unsigned *parts = allocate(last / 2, sizeof *parts);
  unsigned *takes = allocate(bound, sizeof *takes);       /* how many takes reach a value */
  unsigned *split_at = allocate(bound, sizeof *split_at); /* the last heap that split to it */
  unsigned untaken = 0;                                   /* the mex of the takes alone */
  meter_start("lasker", "heaps", last);
  for (unsigned heap = 1; heap <= last; heap++) {
    takes[values[heap - 1]]++;
    unsigned left = lasker_least_left(rule, heap);
    if (left > 0 && --takes[values[left - 1]] == 0 && values[left - 1] < untaken)
      untaken = values[left - 1];
    while (takes[untaken]) untaken++;
    for (unsigned i = lasker_splits(rule, heap, parts); i-- > 0;)
      split_at[values[parts[i]] ^ values[heap - parts[i]]] = heap;
    unsigned mex = untaken;
    while (takes[mex] || split_at[mex] == heap) mex++;
    values[heap] = mex;
    if (heap % METER_HEAPS == 0) meter_add(METER_HEAPS);
  }
  meter_add(last % METER_HEAPS);
  free(parts);
  free(takes);
  free(split_at);
  return values;
}

/* Guy and Smith pair each option of heap n + p with one of heap n, by moving its larger part by p;
 * that works from n = 2e + p + t on.  The pairing must also keep a split legal.  So a rule that
 * looks at parity needs an even p; a listed size needs a partner that is past e; and where equal
 * halves are barred, (a, a + p) is paired with (a - p, a + p), which takes one period more. */
unsigned lasker_proof_heap(const struct lasker_rule *rule, struct hit hit) {
  bool by_parity =
      rule->splits == SPLITS_EQUAL || rule->splits == SPLITS_ODD || rule->splits == SPLITS_EVEN;
  unsigned period = by_parity && hit.period % 2 ? 2 * hit.period : hit.period;
  unsigned paired_from = 2 * hit.start + period + rule->cap;
  if (rule->splits == SPLITS_UNEQUAL) paired_from += period;
  if (rule->splits == SPLITS_LISTED)
    paired_from = (unsigned)most(paired_from, rule->size[rule->sizes - 1] + hit.start);
  return (unsigned)most(paired_from, rule->min_heap) - 1 + period;
}

#include "search/pace.h"

#include <math.h>

#include "core/planes.h"

// The heaps of an item, and how many items a thread may take.  The first block of a recall, with
// nothing to recall, is slow.
static const struct {
  uint64_t item, most_items;
} methods[METHODS] = {[PLANES] = {PIECE, 64}, [SIEVE] = {BLOCK, 32}, [RECALL] = {2 * BLOCK, 256}};

static Turn turn_of(const Paces *paces, Method method, double slowest) {
  return (Turn){method, (paces->of[method].items + 1) * methods[method].item, slowest};
}

Turn next_turn(Paces *paces, bool planes_can, bool recall_can) {
  const bool can[METHODS] = {[PLANES] = planes_can, [SIEVE] = true, [RECALL] = recall_can};
  if (settings.method != METHODS)
    return turn_of(paces, can[settings.method] ? settings.method : SIEVE, HUGE_VAL);
  Method best = SIEVE;
  for (Method m = PLANES; m < METHODS; m++)
    if (can[m] && paces->of[m].speed > paces->of[best].speed) best = m;
  // Its speed may date from heaps that were much easier.
  if (best != paces->leader) paces->of[best].items = MIN(paces->of[best].items, 1);
  paces->leader = best;

  double pace = paces->of[best].pace;
  for (Method m = PLANES; m < METHODS && pace > 0; m++) {
    if (m == best || !can[m] || seconds() < paces->of[m].due) continue;
    paces->of[m].items = 0;
    // Where they do not suit, planes and recall are tens of times slower than the sieve.
    return turn_of(paces, m, m == RECALL ? pace : m == PLANES ? 4 * pace : HUGE_VAL);
  }
  return turn_of(paces, best, HUGE_VAL);
}

void record_turn(Paces *paces, Method method, uint64_t heaps, double spent, double used) {
  Record *record = &paces->of[method];
  uint64_t items = record->items;
  if (heaps == 0)
    *record = (Record){.due = seconds() + 256 * spent};
  else
    *record = (Record){(double)heaps / (used + 1), spent / (double)heaps,
                       seconds() + 64 * spent / (double)(items + 1),
                       spent < 2 ? MIN(2 * items + 1, methods[method].most_items - 1) : items / 2};
}

// Chooses the method for each stretch, by the clock.  Only speed depends on this file.
#include "proof/pace.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/verdict.h"
#include "proof/planes.h"

static const struct {
  const char *name;
  uint64_t item, most_items;  // the heaps of an item, and how many a thread may take
} methods[METHODS] = {
    [PLANES] = {"planes", PIECE, 32},
    [SIEVE] = {"sieve", BLOCK, 32},
    [RECALL] = {"recall", 2 * BLOCK, 256},  // its first block, with nothing to recall, is slow
};

Paces new_paces(void) {
  Paces paces = {.of[RECALL].pace = HUGE_VAL, .forced = METHODS};
  const char *name = getenv("OCTAB_VERIFY_METHOD");
  if (!name || !*name) return paces;
  for (Method m = PLANES; m < METHODS; m++)
    if (strcmp(name, methods[m].name) == 0) paces.forced = m;
  if (paces.forced == METHODS)
    finish(USAGE, "OCTAB_VERIFY_METHOD is planes, sieve or recall, not '%s'.", name);
  return paces;
}

static Turn turn_of(const Paces *paces, Method method, double slowest) {
  return (Turn){method, (paces->of[method].items + 1) * methods[method].item, slowest};
}

Turn next_turn(Paces *paces, bool planes_can, bool recall_can) {
  const bool can[METHODS] = {[PLANES] = planes_can, [SIEVE] = true, [RECALL] = recall_can};
  if (paces->forced != METHODS)
    return turn_of(paces, can[paces->forced] ? paces->forced : SIEVE, HUGE_VAL);
  Method best = planes_can ? PLANES : SIEVE;
  for (Method m = PLANES; m < METHODS; m++)
    if (can[m] && paces->of[m].pace < paces->of[best].pace) best = m;
  // Its pace may date from heaps that were much easier.
  if (best != paces->leader) paces->of[best].items = MIN(paces->of[best].items, 1);
  paces->leader = best;

  double pace = paces->of[best].pace;
  for (Method m = PLANES; m < METHODS && pace > 0; m++) {
    if (m == best || !can[m] || seconds() < paces->of[m].due) continue;
    paces->of[m].items = 0;
    // Where neighbours share no witnesses, recall is tens of times slower than the others.
    return turn_of(paces, m, m == RECALL ? pace : HUGE_VAL);
  }
  return turn_of(paces, best, HUGE_VAL);
}

void record_turn(Paces *paces, Method method, uint64_t heaps, double spent) {
  Record *record = &paces->of[method];
  uint64_t items = record->items;
  if (heaps == 0)
    *record = (Record){HUGE_VAL, seconds() + 256 * spent, 0};
  else
    *record = (Record){spent / (double)heaps, seconds() + 64 * spent / (double)(items + 1),
                       spent < 2 ? MIN(2 * items + 1, methods[method].most_items - 1) : items / 2};
}

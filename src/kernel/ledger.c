#include "kernel/ledger.h"

bool ledger_count(struct ledger *ledger, uint64_t heaps, struct failure *failure) {
  enum { RUN = 1 << 13 };
  uint16_t values[RUN];
  ledger->table.heaps = heaps;
  /* Any earlier rare heap may be a part of a common value's witness.  The last heap is not one,
   * which matters for a new power of two: that is rare only until the mask has grown. */
  size_t rares = rare_below(&ledger->rare, heaps - 1);
  if (rares) ledger->depth = most(ledger->depth, ledger->rare.heap[rares - 1]);
  while (ledger->tally.to < heaps) {
    uint64_t from = ledger->tally.to, to = least(heaps, from + RUN);
    if (!table_values(&ledger->table, from, to, values, failure) ||
        !tally_add(&ledger->tally, values, to - from, failure))
      return false;
  }
  return true;
}

bool ledger_classify(struct ledger *ledger, const struct rare_class *class, struct stop stop,
                     struct failure *failure) {
  struct coding coding = class ? coding_of(&ledger->game, *class) : PLAIN_CODING;
  if (!class || !coding_equal(coding, ledger->table.coding)) {
    ledger->listed = false;
    rare_free(&ledger->rare);
  }
  table_recode(&ledger->table, coding);
  if (class && !ledger->listed)
    ledger->listed =
        rare_collect(&ledger->rare, &ledger->table,
                     class_invariants(&ledger->game, &ledger->tally, *class), stop, failure);
  return !class || ledger->listed;
}

void ledger_free(struct ledger *ledger) {
  table_unload(&ledger->table);
  rare_free(&ledger->rare);
  tally_free(&ledger->tally);
}

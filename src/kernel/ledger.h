/* All that is known of the finished heaps.  An engine's work is to add to it. */
#ifndef OCTAB_LEDGER_H
#define OCTAB_LEDGER_H

#include "game/tally.h"
#include "kernel/rare.h"
#include "kernel/table.h"

struct ledger {
  struct game game;
  struct table table;
  struct tally tally;
  bool listed; /* `rare` has the rare heaps of the table's coding; never so for the plain one */
  struct rare_heaps rare;
  uint64_t depth; /* bounds the smaller parts of the witnesses of the latest heaps */
};

/* Adopts the heaps up to `heaps`, whose codes an engine has put in the table's tail. */
bool ledger_count(struct ledger *ledger, uint64_t heaps, struct failure *failure);

/* Recodes the table, and lists the rare heaps; `class` is NULL for the plain coding. */
bool ledger_classify(struct ledger *ledger, const struct rare_class *class, struct stop stop,
                     struct failure *failure);

/* About how many rows a heap goes through.  A sweep has none, and is counted by its time. */
static inline uint64_t ledger_rows(const struct ledger *ledger) {
  return ledger->listed ? ledger->rare.count : ledger->table.heaps / 8;
}

void ledger_free(struct ledger *ledger);

/* What an engine may use. */
struct means {
  unsigned threads;
  unsigned tile;  /* lanes, or 0 to choose them */
  unsigned knobs; /* if not 0, chooses the plans in place of timing */
  uint64_t spare; /* bytes for all that it allocates, but a byte for each place of the table */
  uint64_t ahead; /* how many more heaps it is likely to be asked for */
};

#endif

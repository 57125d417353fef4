/* All that is known of the finished heaps.  An engine's work is to add to it. */
#ifndef OCTAB_STATE_H
#define OCTAB_STATE_H

#include "game/tally.h"
#include "kernel/method.h"
#include "kernel/rare.h"
#include "kernel/sink.h"
#include "kernel/table.h"
#include "kernel/workers.h"

struct table_state {
  struct game game;
  struct table table;
  struct tally tally;
  bool listed; /* `rare` has the rare heaps of the table's coding; never so for the plain one */
  struct rare_heaps rare;
  uint64_t depth; /* bounds the smaller parts of the witnesses of every heap */
  struct sink sink;
  uint64_t sunk; /* the heaps that the sink has taken */
};

/* Adopts the heaps up to `heaps`, whose labels an engine has put in the table's tail.  The sink
 * gets each segment as it ends. */
bool state_count(struct table_state *state, uint64_t heaps, struct failure *failure);

/* Gives the sink the heaps that it does not have yet. */
bool state_flush(struct table_state *state, struct failure *failure);

/* The spare threads that a sink needs while the table grows to `heaps`. */
static inline unsigned state_writers(const struct table_state *state, uint64_t heaps) {
  return heaps / SEGMENT_HEAPS > state->table.heaps / SEGMENT_HEAPS ? state->sink.writers : 0;
}

/* Recodes the table, and lists the rare heaps; `class` is NULL for the plain coding. */
bool state_classify(struct table_state *state, const struct rare_class *class, struct stop stop,
                    struct failure *failure);

/* About how many rows a heap goes through.  A sweep has none, and is counted by its time. */
static inline uint64_t state_rows(const struct table_state *state) {
  return state->listed ? state->rare.count : state->table.heaps / 8;
}

void state_free(struct table_state *state);

/* What an engine may use. */
struct resources {
  struct workers *workers;
  unsigned tile;  /* lanes, or 0 to choose them */
  unsigned knobs; /* if not 0, chooses the plans in place of timing */
  uint64_t spare; /* bytes for all that it allocates, but a byte for each place of the table */
  uint64_t ahead; /* how many more heaps it is likely to be asked for */
};

#endif

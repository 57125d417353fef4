/* How the next stretch of the table is to be computed, learned from the heaps just before it.
 * A plan affects speed alone, given one thing: every rare heap past the cut is in some level. */
#ifndef OCTAB_PLAN_H
#define OCTAB_PLAN_H

#include "game/game.h"
#include "game/tally.h"
#include "kernel/isa/primitives.h"
#include "kernel/rare.h"
#include "kernel/table.h"
#include "kernel/tiled/scarce.h"

/* A table needs this many heaps before it has a plan. */
enum { LEAST_PLANNED = 256, MAX_LEVELS = 20, MAX_NEAR_ROWS = 64 };

/* A level is marked in full, or its rows are matched against each lane's least missing values, in
 * so many slots.  No slots leaves it to be probed heap by heap. */
struct method {
  bool marked;
  unsigned slots;
  bool shared; /* marked for one take, which serves all; only for the first level of a ladder */
};

/* Rows of about equal usefulness, in rising order for the cache's sake. */
struct level {
  struct rows rows;
  struct method method;
};

/* Levels of growing size and falling usefulness, whose rows give options of one class. */
struct ladder {
  struct level level[MAX_LEVELS];
  unsigned levels;
  uint64_t *back;
  uint16_t *code;
};

/* Rare rows that are marked with their scarce partners alone; see defer.c. */
struct deferral {
  struct rows rows;
  struct scarce *scarce; /* NULL if there are none; the near step adds to it */
  uint64_t *back;
  uint16_t *code;
};

/* What all the parts of the kernel work on. */
struct work {
  struct game game;
  const struct primitives *primitives;
  struct kernel_settings settings;
  uint64_t spare; /* bytes for everything but the table */
  struct tally tally;
  struct table table;
  struct rare_heaps rare;
  uint64_t unmarked; /* heaps under this plan whose index was past its bound, or blind */
  _Atomic uint64_t deepest;
  bool dense; /* no class is useful, and rare heaps are not listed */
};

struct plan {
  unsigned threads, lanes; /* lanes are the heaps of a tile */
  unsigned tiles;          /* under way at once */
  uint64_t cut;            /* tiles * lanes: a split is far if both parts are larger */
  bool scattered;          /* the rare rows lie too far apart to share cache lines */

  unsigned limit;     /* the power of two above every value */
  unsigned indices;   /* of one class, below the limit */
  unsigned words;     /* in a set of them */
  unsigned bound;     /* indices from here on are not marked */
  uint32_t *value[2]; /* by parity under the mask, then by index, up to `indices` itself */

  /* The rare heaps past the cut: first those ranked or deferred, then the recent ones, which grow
   * in number, then the distant ones, whose partners are not in the resident tail. */
  struct ladder rare;
  struct deferral deferred;
  size_t recent, distant; /* where they start in the list; SIZE_MAX for no distant ones ever */
  struct method unranked; /* for both */

  /* Where a set is one word and they are few, all that gives a common option from the last heaps,
   * if none of those is rare: takes that leave one heap, and splits with a rare part within the
   * cut. `partner` counts from the heap itself. */
  struct {
    bool listed;
    unsigned count;
    struct near_row {
      int32_t partner, code;
    } row[MAX_NEAR_ROWS];
  } near;

  struct ladder witnesses; /* small heaps that often witness a rare value */
};

bool plan_make(struct plan *plan, const struct work *work, struct stop stop,
               struct failure *failure);
void plan_free(struct plan *plan);

/* The value that a code has at this heap. */
static inline unsigned plan_value(const struct plan *plan, struct coding coding, uint64_t heap,
                                  bool common, unsigned index) {
  return plan->value[common ^ coding_swap(coding, heap)][index];
}

#endif

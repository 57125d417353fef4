/* A tile is a run of heaps computed together, in two steps.  The far step looks at splits whose
 * parts are both larger than the cut, and so were finished before the tile was begun; many tiles
 * take it at once.  The near step then finishes the heaps in order.
 *
 * Each heap has two sets, of the rare and of the common indices seen among its options.  Only true
 * options ever enter them.  What is missing from them is only a candidate. */
#ifndef OCTAB_TILE_H
#define OCTAB_TILE_H

#include "kernel/tiled/plan.h"

/* The ranked levels of rare rows, then the recent rows, then the distant ones or else the deferred
 * ones.  No table has both, since rows are deferred only while it is all resident. */
enum { ALL_LEVELS = MAX_LEVELS + 2 };

/* No far split of the heap whose smaller part is under `depth` gives `code`. */
struct lead {
  uint64_t depth; /* UINT64_MAX for no far split at all; 0 says nothing */
  unsigned code;
};

/* See learned.h. */
enum { MAX_LEARNED = 1024 };
struct learned {
  uint64_t heap, until;
  uint16_t code;
};

struct tile {
  uint64_t first;
  uint64_t *sets; /* by lane: the rare set, then the common one */
  /* By level, then lane: no missing common index below this is an option of the level's rows. */
  uint16_t *cleared;
  uint16_t *proved; /* by lane: the least of those */
  struct lead *lead;
  struct candidates *candidates; /* by group of lanes */
  uint64_t swept;          /* every far split with a smaller part under this has been marked */
  uint64_t searched;       /* splits, by the far step */
  struct learned *learned; /* handed on to the tile that takes this one's place */
  unsigned learned_count;
};

/* What the tiles of one run of the pipeline share. */
struct batch {
  struct work *work;
  const struct plan *plan;
  uint64_t from, to;
  struct rows distant;          /* their slices have been copied out; see batch.c */
  const uint16_t *distant_rest; /* stands for heap `from` */
  uint64_t far_depth;           /* where the far step leaves off searching */
  double deadline;              /* on omp_get_wtime(): past it, no more long searches are begun */

  /* If `failure` is set one thread works alone, and may read stored heaps and search to any depth.
   */
  struct failure *failure;
  struct stop stop;
};

static inline uint64_t *tile_set(const struct tile *tile, const struct plan *plan, unsigned lane,
                                 bool common) {
  return tile->sets + (2 * lane + common) * (size_t)plan->words;
}

static inline struct sets tile_sets(const struct tile *tile, const struct plan *plan, bool common,
                                    const uint16_t *end) {
  return (struct sets){tile_set(tile, plan, 0, common), 2 * (size_t)plan->words, plan->lanes,
                       plan->bound, end};
}

/* The least index from `from` on that is not in the set, or at most the number of indices. */
static inline unsigned set_missing(const uint64_t *set, const struct plan *plan, unsigned from) {
  uint64_t among = UINT64_MAX << from % 64;
  for (unsigned word = from / 64; word < plan->words; word++, among = UINT64_MAX)
    if (~set[word] & among) return 64 * word + (unsigned)__builtin_ctzll(~set[word] & among);
  return plan->indices;
}

/* Rare rows, and what stands for the heap left by a take. */
struct slices {
  struct rows rows;
  const uint16_t *rest;
};

static inline unsigned batch_levels(const struct batch *batch) {
  return batch->plan->rare.levels + 1 + (batch->distant.count || batch->plan->deferred.scarce);
}

static inline bool is_deferred(const struct plan *plan, unsigned level) {
  return level > plan->rare.levels && plan->deferred.scarce;
}

/* The rows of a level that leave a partner when the heap is split after the take. */
struct slices batch_slices(const struct batch *batch, unsigned level, uint64_t heap, unsigned take);

void tile_far(const struct batch *batch, struct tile *tile);

/* Deals with each heap's least candidate ahead of the near step, as far as far splits can. */
void tile_lead(const struct batch *batch, struct tile *tile);

enum finish {
  FINISHED,
  INTERRUPTED, /* out of time, or a heap has changed what the batch relies on */
  BLOCKED,     /* the next heap needs a thread that works alone; or that one failed */
  OVERFLOWED,  /* the next heap's value passes 65,535 */
};

/* Adds the tile's heaps to the table, and to *wasted the far searching that near splits undid. */
enum finish tile_near(const struct batch *batch, struct tile *tile, uint64_t *heaps,
                      uint64_t *wasted);

#endif

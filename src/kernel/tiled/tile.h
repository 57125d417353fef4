/* A tile is a run of heaps computed together, in two steps.  The far step looks at splits whose
 * parts are both larger than the cut, and so were finished before the tile was begun; many tiles
 * take it at once.  The near step then finishes the heaps in order.
 *
 * Each heap has two sets, of the rare and of the common indices seen among its options.  Only true
 * options ever enter them.  What is missing from them is only a candidate, until every group of
 * splits that could give it has been cleared past it. */
#ifndef OCTAB_TILE_H
#define OCTAB_TILE_H

#include "kernel/splits.h"
#include "kernel/tiled/plan.h"

/* The groups that are cleared: the sets of rare rows, one more for the recent ones, and from
 * FIRST_STAGE on the stages of a scan. */
enum { FIRST_STAGE = MAX_ROW_SETS + 1, MAX_STAGES = 39, GROUPS = FIRST_STAGE + MAX_STAGES };

enum { MAX_LEARNED = 1024 };

/* All that the tiles of one run of the pipeline read.  Only the near step changes any of it, and
 * only by adding heaps. */
struct batch {
  const struct game *game;
  const struct table *table;
  const struct rare_heaps *rare;
  const struct plan *plan;
  uint64_t from, to;
  struct rows distant;               /* their partners have been copied out */
  const uint16_t *distant_remainder; /* stands for heap `from` */
  unsigned far_stages;               /* of a scan; the near step does the rest */
};

struct lane {
  /* By group: no index under this that is missing from the heap's set is one of its options. */
  uint32_t cleared[GROUPS];
  uint32_t end;  /* the rare indices under this are being sought */
  uint32_t next; /* those under this are in the filter */
  struct filter filter;
  uint32_t found;     /* of those, since the filter was made */
  uint32_t least;     /* the rare set has every index under this */
  bool staged, stale; /* stale: more were found than `found` counts */
};

/* The least value that a heap's sets lack.  No far split gives it, and no near one whose smaller
 * part is `checked` or more.  With a `checked` of 0 nothing is known. */
struct candidate {
  uint32_t value, checked;
  uint16_t label;
};

struct tile {
  uint64_t first;
  unsigned heaps;
  uint64_t *sets; /* by lane: the rare set, then the common one */
  struct lane *lane;
  struct candidate *candidate;
  uint16_t *ends;
  struct filters *filters;
  uint32_t *active;
  uint64_t depth;  /* bounds the smaller parts of the witnesses found */
  uint64_t wasted; /* splits that were scanned for a value that a near split then gave */

  /* Handed on to the tile that takes this one's place.  By group: how many missing values its
   * filters take, where that is not known. */
  float quota[GROUPS];
  /* What too few candidates and too many have cost since, in rows looked at for one lane alone. */
  uint64_t too_few[GROUPS], too_many[GROUPS];
  struct learned {
    uint64_t heap, until;
    uint16_t label;
  } * learned;
  unsigned learned_count;
};

/* False for want of memory. */
bool tile_create(struct tile *tile, const struct plan *plan, const float quota[GROUPS]);
void tile_free(struct tile *tile);
size_t tile_lane_size(const struct plan *plan);

/* Empties it, for the heaps from `first` on. */
void tile_begin(const struct batch *batch, struct tile *tile, uint64_t first);

/* What the largest take that splits leaves of the first heap.  Lane i stands for i more. */
static inline uint64_t tile_remainder(const struct batch *batch, const struct tile *tile) {
  return tile->first - most_split(batch->game);
}

/* The lane of the heap that leaves this lane's remainder by the game's i-th take that splits.  It
 * is tile->heaps or more if that heap is not in the tile. */
static inline unsigned heap_lane(const struct game *game, unsigned remainder_lane, unsigned i) {
  return remainder_lane + game->split[i] - most_split(game);
}

static inline size_t sets_stride(const struct plan *plan) {
  return (size_t)plan->words << plan->classed;
}

static inline uint64_t *tile_set(const struct tile *tile, const struct plan *plan, unsigned lane,
                                 bool common) {
  return tile->sets + lane * sets_stride(plan) + common * plan->words;
}

/* The least index from `from` on that is not in the set, or at most the number of indices. */
static inline unsigned set_missing(const uint64_t *set, const struct plan *plan, unsigned from) {
  return (unsigned)least(set_next_missing(set, plan->words, from), plan->indices);
}

/* Puts into the lane's filter all its missing indices of one class under `end`, which becomes
 * lane->next. */
void tile_fill_filter(const struct batch *batch, struct tile *tile, unsigned lane, bool common,
                      unsigned end);

/* The filter of all the heaps that leave the remainder of this lane. */
struct filter tile_filter(const struct batch *batch, const struct tile *tile, unsigned lane);

#endif

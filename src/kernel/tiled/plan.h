/* How the next stretch of the table is to be computed.  The planner may put anything here that
 * plan_flaw() lets through, and can then change nothing but the speed. */
#ifndef OCTAB_PLAN_H
#define OCTAB_PLAN_H

#include "kernel/state.h"
#include "kernel/tiled/hashes.h"

/* A table needs this many heaps before it has a plan. */
enum { LEAST_TILED = 768, MAX_ROW_SETS = 24, SCAN_BLOCK = 4096, MAX_ORDERED = 1024 };

/* How a set of rows is looked at. */
enum look {
  SHARED,   /* as MARKED, but once for all takes, which needs sets that are still empty */
  MARKED,   /* every option under the bound enters its heap's set */
  FILTERED, /* those do whose hash is that of one of the heap's least missing values */
};

/* The rows' labels have COMMON set, so that an option of the class wanted is its bare index. */
struct row_set {
  enum look look;
  struct rows rows; /* the heaps, rising unless they are marked */
};

struct row_sets {
  struct row_set set[MAX_ROW_SETS];
  unsigned count;
};

struct plan {
  unsigned threads;
  unsigned lanes; /* of a tile; each stands for one heap that a take leaves, to be split */
  unsigned heaps; /* of a tile: fewer, by the span of the takes that split */
  unsigned tiles; /* under way at once */
  uint64_t cut;   /* a split is far if both its parts are larger */

  bool classed;       /* false for a sweep, which has the plain coding and calls every value rare */
  unsigned limit;     /* a power of two above every value */
  unsigned indices;   /* of one class, below the limit */
  unsigned words;     /* in a set of them */
  unsigned bound;     /* indices from here on are not marked */
  uint32_t *value[2]; /* by parity under the mask, then by index, up to `indices` itself */

  /* The rare heaps past the cut, which give the common options.  Those in the list before `recent`
   * are in the sets.  The rest, which grow in number, are looked at as `recent_look` says; or, if
   * the table is not all resident, with copies of their partners (distant.h). */
  struct row_sets rare;
  size_t recent;
  enum look recent_look;

  /* Small heaps that often witness a rare value.  They prove no absence. */
  struct row_sets witnesses;
  unsigned candidates; /* a far step seeks the rare values below so many missing common ones */

  /* The far splits are scanned in blocks.  Values drift as heaps grow, so neighbouring blocks give
   * much the same options.  The first so many therefore go in this order. */
  unsigned ordered;
  const uint16_t *order;
  unsigned most_filtered; /* a scan that seeks more values than this looks each option up */
  uint64_t learns_from;   /* the least depth of a witness whose parts become rows; 0 for none */

  const struct byte_loops *bytes; /* NULL if the processor has none */
  struct hashes hashes; /* with none, nothing is filtered or scanned; the near step adds to them */
};

/* Fills in what the table alone decides: `classed`, and from `limit` to `value`. */
bool plan_begin(struct plan *plan, const struct table_state *state, struct failure *failure);
void plan_end(struct plan *plan);

/* NULL if the tiles of this plan give exact values from the end of the table on, for as long as it
 * stays arranged as it is and no value reaches the limit.  Otherwise what is wrong with it. */
const char *plan_flaw(const struct plan *plan, const struct table_state *state);

/* The same, and quickly, for a copy of a sound plan in which only the knobs (knobs.h) were set. */
const char *variant_flaw(const struct plan *variant, const struct plan *sound);

/* The block of a scan that comes at this place. */
static inline uint64_t plan_block(const struct plan *plan, uint64_t place) {
  return place < plan->ordered ? plan->order[place] : place;
}

/* The value that an index has at this heap. */
static inline unsigned plan_value(const struct plan *plan, struct coding coding, uint64_t heap,
                                  bool common, unsigned index) {
  return plan->value[common ^ coding_swap(coding, heap)][index];
}

#endif

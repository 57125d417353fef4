/* The shape of a table, at the resolution of a plot: gathered in one pass, in fixed memory. */
#ifndef OCTAB_OUTLINE_H
#define OCTAB_OUTLINE_H

#include <stdbool.h>
#include <stdint.h>

#include "game/class.h"
#include "store/store.h"

enum { COLUMNS = 256, BANDS = 64, LISTED_RARE = 48, FEW_HEAPS = 1536 };

/* The least value, the 10th, 50th and 90th percentiles, and the largest. */
enum { QUANTILES = 5 };

struct column {
  uint64_t from, to;
  unsigned quantile[QUANTILES];
  uint64_t rare_bands;  /* a bit for each band of values that has a rare heap here */
  uint64_t rare_so_far; /* among heaps 0..to-1 */
};

struct outline {
  uint64_t heaps, new_from;
  struct rare_class class;
  bool logarithmic;
  unsigned band_width; /* in values */

  /* Dropped heaps have no column.  The old limit and the dropped heaps each cut one in two. */
  struct column column[COLUMNS + 3];
  unsigned columns;

  uint16_t first_values[FEW_HEAPS]; /* of a table that has no more */

  uint64_t new_rare_count;
  unsigned least_new_rare, largest_new_rare; /* values */
  struct {
    uint64_t heap;
    unsigned value;
  } listed[LISTED_RARE]; /* the first new rare heaps */
  unsigned listed_count;
};

/* Shows its progress.  The caller frees the result; NULL on failure. */
struct outline *outline_make(struct store *store, struct rare_class class, uint64_t new_from,
                             struct failure *failure);

#endif

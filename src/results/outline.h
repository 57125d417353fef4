/* Reduces a table to the few numbers that the report's plots need.  That takes fixed memory, and
 * no replay. */
#ifndef OCTAB_OUTLINE_H
#define OCTAB_OUTLINE_H

#include "results/summary.h"

/* A set of bands fits a number in any reader of JSON. */
enum { COLUMNS = 256, BANDS = 52, BARS = 1024, LISTED_RARE = 48, FEW_HEAPS = 1536 };

/* The least value, the 10th, 50th and 90th percentiles, and the largest. */
enum { QUANTILES = 5 };

/* Past the last rare heap, a column's quantiles come from at most this many of its heaps. */
enum { SAMPLED_HEAPS = 1 << 18 };

/* Every figure is a uint64_t, so that an array of columns is stored as an array of numbers. */
struct column {
  uint64_t from, to;
  uint64_t quantile[QUANTILES];
  uint64_t rare_bands;  /* a bit for each band of values that has a rare heap here */
  uint64_t rare_so_far; /* among heaps 0..to-1 */
};

/* Each count may be 0, where a part is not known. */
struct outline {
  /* From the summary */
  uint64_t heaps, old_limit, rare_count;
  unsigned largest; /* value */
  struct rare_class class;
  bool logarithmic;
  unsigned band_width, bar_width; /* in values */

  bool window; /* the table was kept as one */
  /* The old limit and the two ends of the dropped heaps each cut a column in two. */
  struct column column[COLUMNS + 3];
  uint64_t bar[BARS][2];           /* the common and the rare heaps of each run of values */
  uint64_t listed[LISTED_RARE][2]; /* the first rare heaps past the old limit, with values */
  uint64_t value[FEW_HEAPS];       /* of a table that has no more */
  unsigned columns, bars, listed_count, values;
};

/* Makes it an outline with no parts yet. */
void outline_start(struct outline *outline, const struct summary *summary);

/* Where the column that starts at `from` should end. */
uint64_t outline_column_end(const struct outline *outline, uint64_t from);

/* Starts it, and fills in all the parts. */
bool outline_gather(struct outline *outline, const struct summary *summary, struct store *store,
                    struct stop stop, struct failure *failure);

#endif

/* The finished heaps, as labels.  A table that outgrows its memory keeps its head and its tail,
 * which are the two parts of nearly every split that is looked at, and reads the rest back from
 * where it is stored.  What cannot be read is a failure, never a guess. */
#ifndef OCTAB_TABLE_H
#define OCTAB_TABLE_H

#include "base/arithmetic.h"
#include "base/failure.h"
#include "base/stop.h"
#include "game/source.h"
#include "kernel/coding.h"
#include "kernel/isa/primitives.h"

struct table {
  const struct primitives *primitives;
  struct coding coding;
  uint64_t heaps;
  struct source stored;
  uint64_t ends; /* if not 0, about so many heaps at either end are all that need be resident */

  uint16_t *labels;         /* the head, then the tail; NULL while nothing is resident */
  uint64_t mapped;          /* places in `labels` */
  uint64_t capacity;        /* those that may be used */
  uint64_t head, tail_from; /* heaps head..tail_from-1 are not resident; both 0 if all are */
  uint64_t shift;           /* from a heap of the tail to its place */
};

/* Makes as much of the table resident as `capacity` places allow, with room to grow.  Moves what is
 * resident already.  After a failure or a stop the table is sound, and less is resident. */
bool table_arrange(struct table *table, uint64_t capacity, struct stop stop,
                   struct failure *failure);
void table_unload(struct table *table);

/* The heap at which the table must be arranged again. */
static inline uint64_t table_end(const struct table *table) {
  return table->capacity + table->shift;
}

/* Both parts of a split of `remainder` are resident if the smaller is under this. */
static inline uint64_t table_depth(const struct table *table, uint64_t remainder) {
  if (!table->tail_from) return remainder;
  return remainder < table->tail_from ? 0 : least(table->head, remainder - table->tail_from + 1);
}

/* Where a heap of the tail is, or is to go. */
static inline uint16_t *table_tail(const struct table *table, uint64_t heap) {
  return table->labels + (heap - table->shift);
}

/* The labels of heaps from..to-1 if all are resident, and otherwise NULL. */
static inline const uint16_t *table_view(const struct table *table, uint64_t from, uint64_t to) {
  if (!table->labels) return NULL;
  if (from >= table->tail_from) return table_tail(table, from);
  return to <= table->head ? table->labels + from : NULL;
}

/* Copy heaps from..to-1 from wherever they are. */
bool table_labels(struct table *table, uint64_t from, uint64_t to, uint16_t *labels,
                  struct failure *failure);
bool table_values(struct table *table, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure);

/* Serves the values, as table_values() does. */
struct source table_source(struct table *table);

void table_recode(struct table *table, struct coding coding);

#endif

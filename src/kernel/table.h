/* The finished heaps, as codes.  A table that outgrows its memory keeps its head and its tail,
 * which are the two parts of nearly every split that is looked at, and reads the rest back from
 * where it is stored.  What cannot be read is a failure, never a guess. */
#ifndef OCTAB_TABLE_H
#define OCTAB_TABLE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/failure.h"
#include "game/source.h"
#include "kernel/coding.h"

struct table {
  struct coding coding;
  uint64_t heaps;
  uint16_t *codes;          /* the head, then the tail; NULL while nothing is resident */
  uint64_t capacity;        /* of `codes` */
  uint64_t head, forgotten; /* heaps head..head+forgotten-1 are not resident */
  struct source stored;
  uint64_t dropped_from, dropped_to; /* nor are these stored */
  bool lacked;                       /* one of those was asked for */
};

/* Reads in as much of the table as is to be resident. */
bool table_load(struct table *table, struct stop stop, struct failure *failure);
void table_unload(struct table *table);

/* The heaps that can be added, at least 1.  Forgets old ones when it must. */
uint64_t table_make_room(struct table *table);

/* So many heaps of the head, and so many of the tail, are resident now and will stay so until
 * `forgotten` first grows from 0. */
uint64_t table_head_kept(const struct table *table);
uint64_t table_tail_kept(const struct table *table);

/* Where a heap of the tail is, or is to go. */
static inline uint16_t *table_tail(const struct table *table, uint64_t heap) {
  return table->codes + (heap - table->forgotten);
}

/* The codes of heaps from..to-1 if all are resident, and otherwise NULL. */
const uint16_t *table_view(const struct table *table, uint64_t from, uint64_t to);

/* Copy heaps from..to-1 from wherever they are. */
bool table_codes(const struct table *table, uint64_t from, uint64_t to, uint16_t *codes,
                 struct failure *failure);
bool table_values(const struct table *table, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure);

void table_recode(struct table *table, struct coding coding);

static inline uint64_t least(uint64_t one, uint64_t other) { return one < other ? one : other; }
static inline uint64_t most(uint64_t one, uint64_t other) { return one > other ? one : other; }

#endif

/* The list of all rare heaps but heap 0, which is no part of any split. */
#ifndef OCTAB_RARE_H
#define OCTAB_RARE_H

#include <stdatomic.h>

#include "game/class.h"
#include "kernel/isa/rows.h"
#include "kernel/table.h"

struct rare_heaps {
  uint64_t *heap;       /* rising */
  uint16_t *label;      /* with COMMON set, so that a common option comes out as its bare index */
  _Atomic size_t count; /* one thread adds heaps while others read */
  size_t room;
};

/* Lists the table's rare heaps afresh.  `known` has their number and the last of them. */
bool rare_collect(struct rare_heaps *rare, struct table *table, struct invariants known,
                  struct stop stop, struct failure *failure);

/* Makes room for more, and may move the list. */
bool rare_reserve(struct rare_heaps *rare, size_t more, struct failure *failure);

/* There must be room. */
void rare_add(struct rare_heaps *rare, uint64_t heap, uint16_t label);

/* How many lie below `heap`. */
size_t rare_below(const struct rare_heaps *rare, uint64_t heap);

static inline struct rows rare_rows(const struct rare_heaps *rare, size_t from, size_t to) {
  return (struct rows){rare->heap + from, rare->label + from, to - from};
}

void rare_free(struct rare_heaps *rare);

#endif

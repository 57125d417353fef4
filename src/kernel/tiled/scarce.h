/* Values are far from evenly spread.  Call a code frequent if it is common and many heaps have it,
 * and scarce otherwise.  An option that no frequent partner can give needs a scarce one, and the
 * heaps with scarce codes are few enough to list.  So going through the list settles that option
 * exactly, whichever codes were called frequent. */
#ifndef OCTAB_SCARCE_H
#define OCTAB_SCARCE_H

#include <stdatomic.h>

#include "kernel/isa/rows.h"
#include "kernel/table.h"

enum { SCARCE_BUCKET = 512 /* heaps */ };

struct scarce {
  /* By code: its heaps when the plan was made, or 0 for a rare code. */
  uint64_t heaps_with[VALUE_LIMIT];
  uint64_t frequent_from;

  /* The indices that a frequent partner gives: the rare ones with another, and the common ones
   * with a deferred row.  The list says nothing about these. */
  uint64_t paired[COMMON / 64], blind[COMMON / 64];

  uint32_t *below;      /* by bucket: the entries before it */
  uint64_t *entry;      /* every finished heap with a scarce code, above its code; rising */
  _Atomic size_t count; /* one thread adds entries while others read */
  size_t room;
  uint64_t heaps, most_heaps; /* that it has been told of, and can be */
};

/* Lists the scarce heaps of a table that is all resident, with room for as many entries, and for
 * the table to double. */
bool scarce_collect(struct scarce *scarce, const struct table *table, size_t room, struct stop stop,
                    struct failure *failure);
void scarce_free(struct scarce *scarce);

/* Whether only common codes are frequent, and `paired` and `blind` have all that they must for
 * deferred rows of these indices.  Index 0 must be paired too: an equal split gives it. */
bool scarce_covers(const struct scarce *scarce, const uint64_t *deferred, unsigned indices);

static inline bool scarce_has_room(const struct scarce *scarce) {
  return scarce->count < scarce->room && scarce->heaps < scarce->most_heaps;
}

/* Must be told of every heap in turn, while it has room. */
static inline void scarce_add(struct scarce *scarce, unsigned code) {
  size_t count = scarce->count;
  uint64_t heap = scarce->heaps++;
  if (heap % SCARCE_BUCKET == 0) scarce->below[heap / SCARCE_BUCKET] = (uint32_t)count;
  if (scarce->heaps_with[code] >= scarce->frequent_from) return;
  scarce->entry[count] = heap * VALUE_LIMIT + code;
  scarce->count = count + 1;
}

/* Marks the options that the rows give with scarce partners, for the heaps from `first` on and all
 * their takes.  The sets' bound is the number of indices. */
void scarce_mark(const struct scarce *scarce, const struct game *game, struct rows rows,
                 uint64_t first, struct sets sets);

/* The smaller part of a split of the heap with both parts past the cut that gives this rare code,
 * which is not `paired`; 0 if there is none. */
uint64_t scarce_witness(const struct scarce *scarce, const struct game *game, const uint16_t *codes,
                        uint64_t heap, uint64_t cut, unsigned code);

#endif

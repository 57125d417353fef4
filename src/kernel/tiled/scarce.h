/* Values are far from evenly spread.  Call a code frequent if it is common and many heaps have it,
 * and scarce otherwise.  An option that no frequent partner can give needs a scarce one, and the
 * heaps with scarce codes are few enough to list.  So going through the list settles that option
 * exactly, whichever codes were called frequent. */
#ifndef OCTAB_SCARCE_H
#define OCTAB_SCARCE_H

#include <stdatomic.h>

#include "kernel/isa/primitives.h"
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
};

/* Lists the scarce heaps of a table that is all resident, with room for as many entries, and for
 * the table to double. */
bool scarce_collect(struct scarce *scarce, const struct table *table, size_t room, struct stop stop,
                    struct failure *failure);
void scarce_free(struct scarce *scarce);

/* Must be told of every heap in turn.  False once there is no room for the next. */
static inline bool scarce_add(struct scarce *scarce, uint64_t heap, unsigned code) {
  size_t count = scarce->count;
  if (heap % SCARCE_BUCKET == 0) scarce->below[heap / SCARCE_BUCKET] = (uint32_t)count;
  if (scarce->heaps_with[code] >= scarce->frequent_from) return true;
  scarce->entry[count] = heap * VALUE_LIMIT + code;
  scarce->count = count + 1;
  return count + 1 < scarce->room;
}

/* Marks the options that the rows give with scarce partners, for the heaps from `first` on and all
 * their takes.  The sets' bound is the number of indices. */
void scarce_mark(const struct scarce *scarce, const struct game *game, struct rows rows,
                 uint64_t first, struct sets sets);

/* Whether a split of the heap with both parts past the cut gives this rare code, which is not
 * `paired`. */
bool scarce_gives(const struct scarce *scarce, const struct game *game, const uint16_t *codes,
                  uint64_t heap, uint64_t cut, unsigned code);

#endif

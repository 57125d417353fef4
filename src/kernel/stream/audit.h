/* An audit finds, for each generated heap, a witness of every rare value below its own.  Rows that
 * were learned from a sample give most of them: plane_audit.h has the way for tables in which a few
 * indices are frequent, and row_audit.h that for any.  What they leave is sought along the heap's
 * splits, to any depth that is in memory. */
#ifndef OCTAB_AUDIT_H
#define OCTAB_AUDIT_H

#include "game/tally.h"
#include "kernel/splits.h"

struct audit_result {
  uint64_t sound_to;  /* the heaps before this one have every witness */
  bool stopped;       /* or else that one lacks a witness, if it is not the last */
  uint64_t depth;     /* bounds the smaller parts of the witnesses */
  uint64_t searched;  /* splits */
  struct tally tally; /* may be filled for a whole sound chunk; must have room for every value */
};

/* Seeks one witness.  If there is none the result is sound only up to this heap. */
static inline bool audit_search(const struct game *game, const struct table *table, uint64_t heap,
                                unsigned rare, struct search_state *search,
                                struct audit_result *result) {
  uint64_t part = 1;
  if (!unsplit_gives(game, table, heap, rare) &&
      splits_give(game, table, heap, rare, &part, UINT64_MAX, search) != PRESENT) {
    result->sound_to = heap;
    return false;
  }
  result->depth = most(result->depth, part);
  return true;
}

#endif

/* Whether one heap has one option.  The answer is exact, or is that there is none yet. */
#ifndef OCTAB_SPLITS_H
#define OCTAB_SPLITS_H

#include "game/game.h"
#include "kernel/table.h"

enum answer { ABSENT, PRESENT, UNKNOWN };

/* What a search needs to hear a stop, and to count its work. */
struct search_state {
  struct stop stop;
  bool stopped;
  uint64_t splits, polled; /* looked at in all, and by the last poll */
  /* Both are set for a thread that works alone, and so may read what is not resident. */
  struct table *table;
  struct failure *failure;
  const struct step *step; /* if set, idle threads may help with a long scan */
};

/* Counts work, in splits, and is true once the search must end. */
static inline bool search_must_end(struct search_state *search, uint64_t splits) {
  search->splits += splits;
  if (search->splits - search->polled >= 1 << 22 && !search->stopped) {
    search->polled = search->splits;
    search->stopped = stop_asked(search->stop);
  }
  return search->stopped;
}

/* The label of what a take leaves, as an option of the heap.  The heap is larger than any take. */
static inline unsigned unsplit_option(const struct table *table, uint64_t heap, unsigned take) {
  return *table_tail(table, heap - take) ^ (take & table->coding.by_position ? COMMON : 0U);
}

/* Whether a move that does not split gives the label. */
bool unsplit_gives(const struct game *game, const struct table *table, uint64_t heap,
                   unsigned label);

/* Looks at the splits whose smaller part is from *part to `end` - 1, or as far as there are any,
 * and moves *part on past those that do not give the label.  On PRESENT it is at least the smaller
 * part of a witness, and from EXACT_DEPTH on it is that part. */
enum { EXACT_DEPTH = 1 << 12 };
enum answer splits_give(const struct game *game, const struct table *table, uint64_t heap,
                        unsigned label, uint64_t *part, uint64_t end, struct search_state *search);

#endif

/* Opens a table for a writer.  It checks every file before a run goes on, and repairs what is
 * damaged or else goes back to the last good heap. */
#ifndef OCTAB_RECOVER_H
#define OCTAB_RECOVER_H

#include "store/store.h"

struct writer;

struct writer_settings {
  enum keep keep;   /* for a new table; one that exists keeps its own */
  struct stop stop; /* as for store_set_stop() */
  /* Gets a message for each damaged or missing file, and before a long check.  Unless this is NULL,
   * long work also shows its progress. */
  void (*notice)(void *context, const char *message);
  /* Computes a sealed segment again, from the heaps before it.  If this is NULL, or the values do
   * not give their stored hash, the table goes back to the start of a damaged segment. */
  bool (*recompute)(void *context, struct store *store, uint64_t segment, uint16_t *values,
                    struct failure *failure);
  void *context;
  uint64_t replay_memory; /* as for store_limit_replays() */
};

/* The work of writer_open(), on a writer whose store is still empty. */
bool recover(struct writer *writer, const struct game *game, struct writer_settings settings,
             struct failure *failure);

#endif

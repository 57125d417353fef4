/* A writer's state, and its saves, whose steps are ordered so that a power cut does no harm. */
#ifndef OCTAB_SAVES_H
#define OCTAB_SAVES_H

#include "store/state.h"

struct writer {
  struct store *store;
  int lock;
  struct saves saves;
  bool broken;            /* a change failed part-way, so the table must not be saved */
  uint64_t last_rare;     /* the waypoints are known to be long enough for this last rare heap */
  uint64_t next_waypoint; /* the first segment at which a waypoint may still be due */
};

/* Fails if the writer is broken. */
bool writer_may_change(const struct writer *writer, struct failure *failure);

/* Ends a change: updates the facts, marks the writer broken unless `done`, and returns `done`. */
bool writer_changed(struct writer *writer, bool done);

/* Writes all that is not yet on disk, and then a manifest.  It removes nothing. */
bool saves_add(struct writer *writer, struct failure *failure);

/* Commits any rebuilt file and saves twice, so that a fall back on the previous save cannot bring
 * back anything older.  Then it removes the files that are no longer needed.  Unless `aside` is
 * NULL, they go to that folder instead, with a copy of the old manifest, hashes and waypoints. */
bool saves_replace(struct writer *writer, const char *aside, struct failure *failure);

#endif

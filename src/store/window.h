/* Decides which segments of a writer's table stay on disk.  A window keeps a head and a tail, adds
 * waypoints, and drops the rest; `keep: all` drops nothing.  To restore a dropped segment is to
 * replay it and write its file again. */
#ifndef OCTAB_WINDOW_H
#define OCTAB_WINDOW_H

#include "store/saves.h"

/* Call this before adding heaps to a window, with the longer table's tally.  It raises *depth to
 * the last rare heap, and restores every segment if a new rare heap would break replays. */
bool window_prepare(struct writer *writer, const struct tally *tally, uint64_t *depth,
                    struct failure *failure);

/* Call this afterwards.  It restores the segments that the depth now calls for, adds the waypoints
 * that are due, and drops what it can. */
bool window_fit(struct writer *writer, struct failure *failure);

/* Doubles the head and the tail.  Repeated, this restores every segment. */
bool window_widen(struct writer *writer, struct failure *failure);

/* As writer_set_keep(). */
bool window_set_keep(struct writer *writer, enum keep keep, struct failure *failure);

/* Whether a segment that has just filled is likely to be dropped while it is still in memory. */
bool window_may_defer(const struct manifest *table);

/* Adds the store's waypoint at the start of `segment` to a list: its own, or that of a copy. */
bool window_add_waypoint(struct store *store, struct waypoints *waypoints, uint64_t segment,
                         uint64_t length, struct failure *failure);

#endif

/* The table's last few segments, which stay in memory.  A full one is written by an OpenMP task, so
 * that a spare thread of the caller's team does it while the table grows.  A window may defer that
 * write, and then never writes a segment that it drops while it is still here. */
#ifndef OCTAB_RECENT_H
#define OCTAB_RECENT_H

#include "game/tally.h"
#include "store/facts.h"
#include "store/segment.h"

/* Only a window uses so many slots. */
enum { RECENT_SLOTS = 6 };

struct slot {
  uint64_t segment; /* NO_SEGMENT for none */
  uint16_t *values;
  struct tally tally; /* from heap 0 to the end of the last segment that was sealed in this slot */
  bool deferred;      /* the segment is full, and its write has not been started */
};

struct write_task {
  const struct slot *slot; /* NULL once the task has been waited for */
  struct codec codec;
  _Atomic bool running;
  bool failed;
  struct failure failure;
};

/* Set `folder` and `keep`, and the rest to 0; then call recent_reset(). */
struct recent {
  const char *folder;
  const enum keep *keep; /* the table's; it may change only just after recent_flush() */
  struct slot slot[RECENT_SLOTS];
  struct write_task task[WRITER_TASKS];
  bool unsynced; /* segments/ has new files, and must be synced before the next save */
};

/* Forgets every segment.  None may be deferred or being written. */
void recent_reset(struct recent *recent);

/* NULL if the segment is not here. */
struct slot *recent_find(struct recent *recent, uint64_t segment);

/* The same, but if the segment is not here it takes over an older one's slot.  NULL on failure. */
struct slot *recent_find_or_add(struct recent *recent, uint64_t segment, struct failure *failure);

/* Starts to write a full segment.  A failure is reported later, by recent_flush() at the latest. */
bool recent_write(struct recent *recent, struct slot *slot, struct failure *failure);

/* Returns once every full segment is written and synced, and segments/ too. */
bool recent_flush(struct recent *recent, struct failure *failure);

/* After a flush, frees the values of every segment but `kept`. */
void recent_release(struct recent *recent, uint64_t kept);

void recent_free(struct recent *recent);

#endif

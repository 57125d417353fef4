/* Computes dropped segments again, with kernel/replay.h, starting from the head or the nearest
 * waypoint.  The caller checks their hashes. */
#ifndef OCTAB_STORE_REPLAYS_H
#define OCTAB_STORE_REPLAYS_H

#include "store/waypoints.h"

/* The settings for a store's long work, such as replaying and counting. */
struct work_settings {
  struct stop stop;
  bool shows_progress;
  uint64_t replay_memory; /* for both replays together; 0 for no limit */
};

struct leg_replay {
  struct replay *replay; /* or NULL */
  uint64_t next;         /* the segment that it yields next */
  uint64_t end;          /* it was built from the tally up to this segment, so it must stop there */
  uint64_t memory;       /* the bytes that it takes */
};

/* Starts as {0}.  With two, a reader can compare two parts of the table side by side. */
struct replays {
  struct leg_replay current, other;
};

/* What a replay starts from.  `kept` is asked only for heaps that are not dropped. */
struct replay_input {
  const struct manifest *table;
  const struct waypoints *waypoints;
  struct source kept;
};

/* Brings the current replay to the start of a sealed segment that lies past the last rare heap. */
bool replays_seek(struct replays *replays, struct replay_input input, uint64_t segment,
                  struct work_settings work, struct failure *failure);

/* Computes the current replay's next segment.  `values` may be NULL, to pass over it. */
bool replays_next(struct replays *replays, uint16_t *values, struct stop stop,
                  struct failure *failure);

void replays_free(struct replays *replays);

#endif

/* A callback by which long work finds out that it should stop early. */
#ifndef OCTAB_STOP_H
#define OCTAB_STOP_H

#include <stdbool.h>

/* Long work polls this many times a second, on the thread that asked for the work, and fails with
 * STATUS_STOPPED once it is true.  `asked` may be NULL. */
struct stop {
  bool (*asked)(void *context);
  void *context;
};

static inline bool stop_asked(struct stop stop) { return stop.asked && stop.asked(stop.context); }

#endif

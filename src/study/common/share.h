/* Items 0..count-1 of some work, shared out among the threads that the system grants. */
#ifndef OCTAB_STUDY_SHARE_H
#define OCTAB_STUDY_SHARE_H

#include <stdbool.h>
#include <stddef.h>

/* One thread's part. */
struct share {
  struct pool *pool;
  size_t next, end;
  unsigned member, members; /* not all of the members need have started */
};

/* False when no item is left. */
bool share_next(struct share *share, size_t *item);

/* Calls `work` once on each thread, and waits.  A thread takes `at_once` items at a time, and none
 * is started that would have nothing to take; if `at_once` is 0, all are, and take one. */
void share_out(size_t count, size_t at_once, void (*work)(void *context, struct share *share),
               void *context);

#endif

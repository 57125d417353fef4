/* Extends a job's table: drives the kernel, saves on a timer, and seeks a period. */
#ifndef OCTAB_JOB_EXTENDER_H
#define OCTAB_JOB_EXTENDER_H

#include "job/meter.h"
#include "job/table.h"
#include "store/cycle_search.h"

/* Set the first two fields, and the rest to 0. */
struct extender {
  const struct job *job;
  struct job_table *table;

  struct kernel *kernel; /* NULL until it is started */
  struct cycle_search search;
  bool found_cycle; /* in the heaps that the kernel is adding */
  struct meter meter;
  double ram_checked_at;
  uint64_t ram_segment; /* the last one that the check of RAM hashed */
};

/* Starts the kernel, unless that is done, by computing the table's last few heaps again.  If one of
 * them comes out otherwise, fills in *wrong, with its `heap`, and starts nothing. */
bool extender_start(struct extender *extender, struct check *wrong);

/* Extends the table to `heaps`, or until extender_found_cycle().  The table gets every finished
 * heap, also when the run is stopped. */
bool extender_extend(struct extender *extender, uint64_t heaps);

/* Whether the table has no period yet, and the search in its window has found a cycle. */
bool extender_found_cycle(const struct extender *extender);

/* Sets *found if the first `heaps` heaps prove a period; or, once any are dropped, if the search in
 * the window does. */
bool extender_seek_period(struct extender *extender, uint64_t heaps, struct periodicity *found);

/* Computes a damaged segment again while the table is being opened.  Call extender_drop_kernel()
 * once it is open. */
bool extender_recompute(struct extender *extender, struct store *store, uint64_t segment,
                        uint16_t *values, struct failure *failure);
void extender_drop_kernel(struct extender *extender);

/* Frees as much memory as it can, for the verifier.  The table must be saved. */
void extender_release(struct extender *extender);
void extender_free(struct extender *extender);

#endif

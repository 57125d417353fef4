/* Estimates the disk space that a table will take, from how well a sample of it compresses. */
#ifndef OCTAB_DISK_H
#define OCTAB_DISK_H

#include "job/settings.h"

/* Enough heaps to measure the compression, and to find the period of an easy game. */
enum { DISK_SAMPLE_HEAPS = 1 << 14 };

/* From the last DISK_SAMPLE_HEAPS heaps, or fewer, of those that `tally` counts. */
bool disk_bytes_a_heap(struct source values, const struct tally *tally, double *bytes,
                       struct failure *failure);

/* Warns if `heaps` may not fit the disk, and is false if they plainly cannot.  `store` is NULL
 * before the table is created, so that a refusal leaves none behind. */
bool disk_has_room(const struct job *job, struct store *store, uint64_t heaps, struct stop stop,
                   struct failure *failure);

#endif

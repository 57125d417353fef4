/* The disk that a table will take, judged by how well some of its heaps pack. */
#ifndef OCTAB_DISK_H
#define OCTAB_DISK_H

#include "job/run.h"

/* By this size a game has shown how well it packs, and an easy one has shown its period. */
enum { DISK_SAMPLE_HEAPS = 1 << 14 };

/* From the last DISK_SAMPLE_HEAPS heaps, or fewer, of those that `tally` counts. */
bool disk_bytes_a_heap(struct source values, const struct tally *tally, double *bytes,
                       struct failure *failure);

/* Warns if `heaps` may not fit the disk, and is false if they plainly cannot.  It may be asked
 * before the table is opened or created, so that a refusal leaves none behind. */
bool disk_has_room(struct run *run, uint64_t heaps);

#endif

/* Computes a game's values in memory, from heap 0.  Once they prove a period it computes no more,
 * and the period gives the value of any heap. */
#ifndef OCTAB_SEQUENCE_H
#define OCTAB_SEQUENCE_H

#include "game/period.h"
#include "kernel/kernel.h"

/* Set the first four fields, and the rest to 0.  Free the kernel afterwards. */
struct sequence {
  const struct game *game;
  unsigned threads;
  uint64_t most_heaps; /* it will never be extended past this size */
  struct stop stop;

  struct kernel *kernel;
  uint64_t heaps; /* computed so far; they are exact after a failure too */
  struct periodicity period;
};

/* Extends it to `heaps`, or until a period is proved. */
bool sequence_extend(struct sequence *sequence, uint64_t heaps, struct failure *failure);

/* Heaps from..to-1, which it has computed or its period serves. */
bool sequence_read(const struct sequence *sequence, uint64_t from, uint64_t to, uint16_t *values,
                   struct failure *failure);

/* Fills values[0..most_heaps) in one call, and frees the kernel. */
bool sequence_compute(struct sequence *sequence, uint16_t *values, struct failure *failure);

#endif

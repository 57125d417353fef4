/* Where the table is not all resident, the partners of the last rare heaps lie outside its tail.
 * They are then copied out for each batch. */
#ifndef OCTAB_DISTANT_H
#define OCTAB_DISTANT_H

#include "kernel/tiled/tile.h"

/* The least memory for so many such rows. */
uint64_t distant_memory(size_t rows, unsigned lanes);

/* Sets the batch's distant rows, and shortens it to fit `memory`.  The caller frees *copies. */
bool distant_copy(struct batch *batch, struct table *table, uint64_t memory, void **copies,
                  struct stop stop, struct failure *failure);

#endif

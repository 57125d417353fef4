/* Values drift as heaps grow, so each block of small parts is good for some options and useless for
 * others, and it stays so for many heaps.  A scan ends sooner if it starts with blocks that between
 * them give what is hard to find. */
#ifndef OCTAB_ORDER_H
#define OCTAB_ORDER_H

#include "kernel/tiled/sample.h"

/* Writes each of the first `count` blocks past the cut once, best first.  They are merely scattered
 * if learning would cost too much, memory is short or a stop is asked for. */
void order_blocks(const struct sample *sample, unsigned count, uint16_t order[MAX_ORDERED]);

#endif

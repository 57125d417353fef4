/* The rare/common method as it is usually programmed, one heap at a time: the yardstick for the
 * kernel's speed, and a second opinion on its values. */
#ifndef OCTAB_PLAIN_H
#define OCTAB_PLAIN_H

#include "game/class.h"

struct plain {
  const struct game *game;
  struct rare_class class;
  const uint16_t *values;
  uint64_t *rare; /* rising, without heap 0 */
  uint64_t rares;
  unsigned span; /* a power of two above every value */
};

/* Takes the best class of values[0..heaps), which must outlive it.  Fails only for memory. */
bool plain_open(struct plain *plain, const struct game *game, const uint16_t *values,
                uint64_t heaps, struct failure *failure);
void plain_close(struct plain *plain);

/* G(heap) from the values below it, for a heap up to `heaps`. */
unsigned plain_value(const struct plain *plain, uint64_t heap);

#endif

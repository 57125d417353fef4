/* The primitives that run anywhere. */
#ifndef OCTAB_PORTABLE_H
#define OCTAB_PORTABLE_H

#include "kernel/isa/primitives.h"

extern const struct primitives portable_primitives;

/* Its `find`, to which the others leave a short run. */
size_t portable_find(const uint16_t *up, const uint16_t *down, size_t count, uint16_t label);

#endif

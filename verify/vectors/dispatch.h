#ifndef VERIFY_DISPATCH_H
#define VERIFY_DISPATCH_H

#include "vectors/vectors.h"

// The loops in use.
extern Vectors vectors;

// The sets that this processor can run, from the plain one at 0 to the widest; then NULL.
const Vectors *usable_vectors(size_t index);

// Takes the widest, or the one that OCTAB_VERIFY_VECTORS names.
void choose_vectors(void);

#endif

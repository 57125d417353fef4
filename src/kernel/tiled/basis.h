/* Chooses the hash.  Values that share a hash pass a filter together, so the values that are hard
 * to witness should share theirs with others that few splits give.  Real tables have such
 * neighbours. */
#ifndef OCTAB_BASIS_H
#define OCTAB_BASIS_H

#include "kernel/sample.h"

/* From the options of the rare rows and of the witness rows.  If memory is short, the hash is the
 * low byte. */
void choose_basis(const struct sample *sample, struct rows rare, struct rows witnesses,
                  uint8_t basis[16]);

#endif

/* Writing a certificate: a thin copy of a table, from which all of it can be replayed. */
#ifndef OCTAB_CERTIFICATE_H
#define OCTAB_CERTIFICATE_H

#include "store/store.h"

struct certified {
  uint64_t waypoints, bytes;
};

/* Certifies the first `heaps` heaps, which prove the table's period if it has one.  The folder must
 * be absent or empty, or this fails with STATUS_USAGE.  A failure leaves it so. */
bool certificate_write(struct store *store, uint64_t heaps, const char *folder,
                       struct certified *made, struct failure *failure);

#endif

/* Writes a copy of a table: either a certificate, which keeps as few values as it can, or a table
 * that a run can extend.  Each segment that is read for the copy is checked against its hash.
 *
 * The folder must be absent or empty, or these fail with STATUS_USAGE.  A failure leaves it as it
 * was.  What a kill leaves behind is removed by the next try. */
#ifndef OCTAB_STORE_COPY_H
#define OCTAB_STORE_COPY_H

#include "store/store.h"

struct copied {
  uint64_t waypoints, bytes;
};

/* Copies the first `heaps` heaps, which must be enough to prove any period that the table claims.
 * `legs` bounds the number of new legs; with 0, their waypoints take some hundreds of kilobytes. */
bool copy_as_certificate(struct store *store, uint64_t heaps, uint64_t legs, const char *folder,
                         struct copied *made, struct failure *failure);

/* Copies all the heaps, with `record` in place of the table's own. */
bool copy_as_table(struct store *store, json_t *record, const char *folder,
                   struct failure *failure);

#endif

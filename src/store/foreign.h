/* Another program's table: an OEIS b-file, or raw little-endian u16. */
#ifndef OCTAB_FOREIGN_H
#define OCTAB_FOREIGN_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/failure.h"

/* Set the first three fields, and the rest to 0. */
struct foreign {
  FILE *stream;
  const char *name; /* for messages */
  bool is_bfile;
  uint64_t heaps, line; /* read so far */
};

/* Reads the next values, from heap 0 on, into room for at least 2.  A *count of 0 is the end.  A
 * malformed file is STATUS_USAGE, with the line. */
bool foreign_read(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                  struct failure *failure);

#endif

/* Another program's table. */
#ifndef OCTAB_FOREIGN_H
#define OCTAB_FOREIGN_H

#include "store/foreign/csv.h"
#include "store/foreign/list.h"

enum foreign_format {
  FOREIGN_BFILE,
  FOREIGN_CSV,
  FOREIGN_LIST,
  FOREIGN_U16,
  FOREIGN_U16BE,
  FOREIGN_FORMATS
};

/* Takes the name of a format, in any letter case.  False for any other text. */
bool foreign_format_parse(const char *name, enum foreign_format *format);

/* Set `format`, and the stream and name of `letters`; and the rest to 0. */
struct foreign {
  enum foreign_format format;
  struct letters letters;
  struct csv csv;
  struct listed_values list;
  uint64_t heaps; /* read so far */
};

/* Reads the next values, from heap 0 on, into room for at least 3.  A *count of 0 is the end.  A
 * malformed file is STATUS_USAGE, with the line. */
bool foreign_read(struct foreign *file, uint16_t *values, size_t room, size_t *count,
                  struct failure *failure);

#endif

/* Reads another program's table, in any of the formats of `octab import`, as values from heap 0. */
#ifndef OCTAB_TEXT_VALUE_FILE_H
#define OCTAB_TEXT_VALUE_FILE_H

#include "game/game.h"
#include "text/csv.h"
#include "text/list.h"

enum value_format {
  VALUES_BFILE,
  VALUES_CSV,
  VALUES_LIST,
  VALUES_U16,
  VALUES_U16BE,
  VALUE_FORMATS
};

/* The most heaps that a file may lack at its start.  They are computed from the rules. */
enum { MOST_HEAPS_LACKED = 1024 };

/* Set the fields down to `shift`, and the rest to 0. */
struct value_file {
  const struct game *game;
  enum value_format format;
  struct text_stream *stream;
  bool first_given;
  uint64_t first; /* the number of the file's first value, if that is given */
  int64_t shift;  /* number n is heap n + shift */

  bool begun, numbered;
  uint64_t number; /* of the next value */
  uint64_t heaps;  /* given out so far */
  struct csv csv;
  struct listed_values list;
};

/* Reads the next values into room for more than MOST_HEAPS_LACKED.  A *count of 0 is the end.  A
 * malformed file is STATUS_USAGE, with the line, in the stream's failure. */
bool value_file_read(struct value_file *file, uint16_t *values, size_t room, size_t *count);

#endif

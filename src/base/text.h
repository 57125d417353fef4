/* A text file that a user wrote, read whole. */
#ifndef OCTAB_TEXT_H
#define OCTAB_TEXT_H

#include <stddef.h>

#include "base/pool.h"

/* UTF-8 with no byte order mark, every line end an LF, and a zero byte after it. */
struct text {
  char *bytes;
  size_t size;
};

/* Takes UTF-16 too, if it has a byte order mark.  Fails with STATUS_USAGE for a file that cannot be
 * read or has over `mebibytes`, and with STATUS_STOPPED if a signal comes while a pipe
 * is silent. */
bool text_load(const char *path, unsigned mebibytes, struct pool *pool, struct text *text,
               struct failure *failure);

/* The line, from 1, on which that byte stands. */
size_t text_line(struct text text, size_t offset);

#endif

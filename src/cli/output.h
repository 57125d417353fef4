/* Writes to standard output, and notices a closed pipe or a full disk. */
#ifndef OCTAB_OUTPUT_H
#define OCTAB_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>

#include "base/failure.h"

/* False once a write has failed, so a long listing calls it as it goes; main() calls it last.
 * A closed pipe "fails" with STATUS_DONE and no message: the reader has all it wants. */
bool output_flush(struct failure *failure);

/* Writes the bytes, and flushes. */
bool output_bytes(const void *bytes, size_t size, struct failure *failure);

/* Prints `json` and a newline, and releases it.  NULL counts as want of memory. */
bool output_json(json_t *json, struct failure *failure);

#endif

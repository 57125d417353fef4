/* Encodes and decodes a tally, as manifests and waypoints hold it. */
#ifndef OCTAB_TALLY_BYTES_H
#define OCTAB_TALLY_BYTES_H

#include "game/tally.h"
#include "store/file.h"

enum { TALLY_HEADER_SIZE = 20, TALLY_ENTRY_SIZE = 28 };

size_t tally_encoded_size(const struct tally *tally);

/* Returns the place after what it wrote. */
uint8_t *tally_encode(uint8_t *at, const struct tally *tally);

/* Fills an empty tally, which the caller frees in any case.  FILE_ERROR is want of memory, and only
 * that fills *failure. */
enum finding tally_decode(struct cursor *body, struct tally *tally, struct failure *failure);

#endif

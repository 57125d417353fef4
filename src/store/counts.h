/* A tally as the files hold it. */
#ifndef OCTAB_COUNTS_H
#define OCTAB_COUNTS_H

#include "game/tally.h"
#include "store/file.h"

enum { TALLY_HEADER_SIZE = 20, TALLY_ENTRY_SIZE = 28 };

size_t counts_size(const struct tally *tally);
uint8_t *counts_put(uint8_t *at, const struct tally *tally);

/* Fills an empty tally, which the caller frees in any case.  FILE_REFUSED is want of memory. */
enum finding counts_take(struct cursor *body, struct tally *tally);

#endif

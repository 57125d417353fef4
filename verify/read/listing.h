#ifndef VERIFY_LISTING_H
#define VERIFY_LISTING_H

#include <stdio.h>

#include "read/text.h"

// Each writes the values to `out` as little-endian u16.
void read_bfile(Text *in, FILE *out);
void read_csv(Text *in, FILE *out);
void read_list(Text *in, FILE *out);

#endif

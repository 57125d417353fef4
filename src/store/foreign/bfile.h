/* An OEIS b-file: a heap and its value on each line. */
#ifndef OCTAB_BFILE_H
#define OCTAB_BFILE_H

#include "store/foreign/letters.h"

/* No term is found at the end. */
bool bfile_next(struct letters *letters, struct term *term, struct failure *failure);

#endif

/* Runs gnuplot, which is found on PATH. */
#ifndef OCTAB_GNUPLOT_H
#define OCTAB_GNUPLOT_H

#include <stdio.h>

#include "base/failure.h"

/* Has it draw the script that was written to `script`, a temporary file.  The caller frees the SVG.
 * NULL if gnuplot is missing or fails. */
char *gnuplot_draw(FILE *script, struct failure *failure);

#endif

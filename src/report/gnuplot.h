/* Runs gnuplot, which is found on PATH. */
#ifndef OCTAB_GNUPLOT_H
#define OCTAB_GNUPLOT_H

#include <stdio.h>

#include "base/failure.h"

/* An empty file for a script, or NULL. */
FILE *gnuplot_file(struct failure *failure);

/* Has it draw the script that was written to such a file.  The caller frees the SVG.  NULL if
 * gnuplot is missing or fails. */
char *gnuplot_draw(FILE *script, struct failure *failure);

#endif

/* Turns a script into an SVG drawing, by running the gnuplot that is on PATH. */
#ifndef OCTAB_REPORT_GNUPLOT_H
#define OCTAB_REPORT_GNUPLOT_H

#include <stdio.h>

#include "base/failure.h"

/* An empty temporary file in `folder`, for a script; or NULL.  Closing it removes it. */
FILE *gnuplot_file(const char *folder, struct failure *failure);

/* Runs the script in such a file.  The caller frees the SVG, which is NULL on failure. */
char *gnuplot_draw(FILE *script, const char *folder, struct failure *failure);

#endif

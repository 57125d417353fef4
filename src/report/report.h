/* A page on one or more tables, fit to send to whoever keeps the published ones. */
#ifndef OCTAB_REPORT_H
#define OCTAB_REPORT_H

#include <stddef.h>

#include "report/subject.h"

/* Writes report.html, which stands alone, and report.md with its SVG files.  Creates the folder. */
bool report_write(const char *folder, const struct subject *subjects, size_t count,
                  struct failure *failure);

#endif

/* Applies the window rule to every hexadecimal code of a given length, and counts what it finds. */
#ifndef OCTAB_STUDY_SALTUS_SWEEP_H
#define OCTAB_STUDY_SALTUS_SWEEP_H

#include <stdbool.h>

/* Prints the answer for heaps 0 to `last`.  Reads the texts of --digits and --pattern, of which one
 * may be NULL. */
void saltus_sweep(const char *digits, const char *pattern, unsigned last, bool prove);

#endif

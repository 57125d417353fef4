/* Computes the quotient of every octal code of a given length, and prints a row for each. */
#ifndef OCTAB_STUDY_QUOTIENT_SWEEP_H
#define OCTAB_STUDY_QUOTIENT_SWEEP_H

#include "study/quotient/solve.h"

/* Each game gets `seconds` of processor time; `limits.stop` is not used.  Prints the table even if
 * it fails, after a signal or a fault. */
bool quotient_sweep(unsigned digits, struct limits limits, double seconds, bool csv,
                    struct failure *failure);

#endif

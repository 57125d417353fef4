/* octab-study saltus: do the values of a hexadecimal game climb by a constant each period? */
#ifndef OCTAB_STUDY_SALTUS_H
#define OCTAB_STUDY_SALTUS_H

#include "base/failure.h"

bool study_saltus(int argc, char **argv, struct failure *failure);

#endif

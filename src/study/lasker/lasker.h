/* octab-study lasker: which splits do the values of Lasker's Nim depend on? */
#ifndef OCTAB_STUDY_LASKER_H
#define OCTAB_STUDY_LASKER_H

#include "base/failure.h"

bool study_lasker(int argc, char **argv, struct failure *failure);

#endif

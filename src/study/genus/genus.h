/* octab-study genus: do the misere genus symbols of heaps fix the symbol of their sum? */
#ifndef OCTAB_STUDY_GENUS_H
#define OCTAB_STUDY_GENUS_H

#include "base/failure.h"

bool study_genus(int argc, char **argv, struct failure *failure);

#endif

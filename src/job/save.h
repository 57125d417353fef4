/* A run's saves, none of which is made from memory that has gone bad. */
#ifndef OCTAB_SAVE_H
#define OCTAB_SAVE_H

#include "job/run.h"

/* Saves the table and its record. */
bool run_save(struct run *run);

#endif

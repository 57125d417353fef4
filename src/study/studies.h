/* The subcommands of octab-study.  Each is in the file of its name, in the folder of its name. */
#ifndef OCTAB_STUDY_STUDIES_H
#define OCTAB_STUDY_STUDIES_H

#include "cli/program.h"

command study_genus, study_lasker, study_quotient, study_saltus, study_sylver;

#endif

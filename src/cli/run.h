/* octab run */
#ifndef OCTAB_CLI_RUN_H
#define OCTAB_CLI_RUN_H

#include "cli/program.h"

command command_run;

#endif

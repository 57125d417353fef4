/* octab values */
#ifndef OCTAB_CLI_VALUES_H
#define OCTAB_CLI_VALUES_H

#include "cli/program.h"

command command_values;

#endif

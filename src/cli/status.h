/* octab status */
#ifndef OCTAB_CLI_STATUS_H
#define OCTAB_CLI_STATUS_H

#include "cli/program.h"

command command_status;

#endif

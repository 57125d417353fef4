/* octab move */
#ifndef OCTAB_CLI_MOVE_H
#define OCTAB_CLI_MOVE_H

#include "cli/program.h"

command command_move;

#endif

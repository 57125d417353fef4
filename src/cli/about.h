/* octab about */
#ifndef OCTAB_CLI_ABOUT_H
#define OCTAB_CLI_ABOUT_H

#include "cli/program.h"

command command_about;

#endif

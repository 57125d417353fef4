/* octab export */
#ifndef OCTAB_CLI_EXPORT_H
#define OCTAB_CLI_EXPORT_H

#include "cli/program.h"

command command_export;

#endif

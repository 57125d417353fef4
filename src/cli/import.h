/* octab import */
#ifndef OCTAB_CLI_IMPORT_H
#define OCTAB_CLI_IMPORT_H

#include "cli/program.h"

command command_import;

#endif

/* The subcommands.  Each gets its own name as argv[0].  When one returns false, main() prints the
 * failure's message, if it has any, and exits with its status. */
#ifndef OCTAB_COMMANDS_H
#define OCTAB_COMMANDS_H

#include <stdbool.h>

#include "game/failure.h"

typedef bool command(int argc, char **argv, struct failure *failure);

/* Tables */
command command_export;
command command_import;

/* Questions */
command command_values;

/* This machine */

#endif

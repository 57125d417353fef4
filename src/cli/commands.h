/* The subcommands of octab.  Each is in the file of its name. */
#ifndef OCTAB_CLI_COMMANDS_H
#define OCTAB_CLI_COMMANDS_H

#include "cli/program.h"

command command_about, command_bench, command_certify, command_export, command_import, command_move,
    command_report, command_run, command_self_test, command_status, command_survey, command_table,
    command_targets, command_values;

#endif

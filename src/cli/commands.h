/* The subcommands of octab. */
#ifndef OCTAB_COMMANDS_H
#define OCTAB_COMMANDS_H

#include "cli/program.h"

/* Tables */
command command_run;
command command_status;
command command_export;
command command_import;

/* Questions */
command command_values;
command command_move;
command command_survey;
command command_report;

/* This machine */
command command_bench;
command command_self_test;

#endif

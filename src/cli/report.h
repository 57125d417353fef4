/* octab report */
#ifndef OCTAB_CLI_REPORT_H
#define OCTAB_CLI_REPORT_H

#include "cli/program.h"

command command_report;

#endif

/* octab survey */
#ifndef OCTAB_CLI_SURVEY_H
#define OCTAB_CLI_SURVEY_H

#include "cli/program.h"

command command_survey;

#endif

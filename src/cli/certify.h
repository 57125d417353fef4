/* octab certify */
#ifndef OCTAB_CLI_CERTIFY_H
#define OCTAB_CLI_CERTIFY_H

#include "cli/program.h"

command command_certify;

#endif

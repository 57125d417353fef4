/* octab self-test */
#ifndef OCTAB_CLI_SELF_TEST_H
#define OCTAB_CLI_SELF_TEST_H

#include "cli/program.h"

command command_self_test;

#endif

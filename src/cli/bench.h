/* octab bench */
#ifndef OCTAB_CLI_BENCH_H
#define OCTAB_CLI_BENCH_H

#include "cli/program.h"

command command_bench;

#endif

/* Logs at the start of a run what is known of its game, so that nobody repeats that work. */
#ifndef OCTAB_JOB_KNOWN_LOG_H
#define OCTAB_JOB_KNOWN_LOG_H

#include "job/settings.h"

void known_log(const struct job *job);

#endif

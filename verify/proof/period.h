#ifndef VERIFY_PERIOD_H
#define VERIFY_PERIOD_H

#include "claims/facts.h"

void check_period(const Facts *facts);

#endif

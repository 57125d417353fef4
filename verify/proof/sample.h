#ifndef VERIFY_SAMPLE_H
#define VERIFY_SAMPLE_H

#include "claims/facts.h"
#include "read/rare.h"

void check_sample(const Facts *facts, const RareList *rare, Range range);

#endif

#ifndef VERIFY_INVARIANTS_H
#define VERIFY_INVARIANTS_H

#include "claims/facts.h"

void check_invariants(Facts *facts);

#endif

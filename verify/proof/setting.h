#ifndef VERIFY_SETTING_H
#define VERIFY_SETTING_H

#include "claims/facts.h"
#include "proof/depth.h"

// The last dropped heap that the stored tally says is rare, or NONE.
uint64_t last_dropped_rare(const Facts *facts, Class class);

// The list for checking stored heaps below `to`.  The caller frees its entries.
RareList choose_rare_heaps(const Facts *facts, uint64_t to);

// A room_left() with which any one leg can be checked.
uint64_t room_for_legs(const Facts *facts);

// No values may be resident before it, and none are after it.
Gauge table_gauge(const Facts *facts);

#endif
